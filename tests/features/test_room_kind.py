"""What rooms ask of the runtime."""

import pytest
from msgspec.structs import replace

from parlour.features.assembly import assemble
from parlour.features.rooms import endings
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.room import Rematch
from parlour.runtime.node import Node
from parlour.runtime.stored import pack
from parlour.runtime.writes import stamp_for
from parlour.store.sqlite import SqliteStore
from parlour.store.store import ABSENT, Write
from parlour.web.limits import HEAVY_WORK
from tests.support.nodes import running
from tests.support.rooms import Sitting
from tests.support.sites import serving
from tests.support.wire import eventually, seated

FIRST, SECOND = "a" * 16, "b" * 16


@pytest.fixture
async def rooms(tmp_path):
    node = Node(SqliteStore(tmp_path))
    (feature,) = (one for one in assemble(node) if isinstance(one, Rooms))
    async with running(node):
        feature.live.node = node
        yield feature.live


async def test_a_rematch_that_format_1_left_half_made_is_finished(rooms):
    over = endings.resign(Sitting().room, "a", None, 0)
    value = stamp_for(1) + pack(replace(over, rematch=Rematch(SECOND, announced=False)))
    first = rooms.get(FIRST)
    await rooms.node.store.commit([Write(first.key, ABSENT, value, due=0)])
    rooms.node.records.due_time_set(first.key, 0)
    await eventually(lambda: first.value and first.value.rematch.announced)
    assert [seat.player for seat in (await rooms.read(SECOND)).seats] == ["b", "a"]


async def test_a_game_that_is_deleted_and_restored_still_has_its_result_counted(rooms):
    room = replace(Sitting().room, began=1)
    (deleted,) = rooms.kind.effects_of_deletion(FIRST, room)
    (ended,) = rooms.kind.effects(FIRST, room, endings.resign(room, "a", None, 0))
    assert (deleted.placings, ended.placings) == ((), (2, 1))
    assert deleted.identity() != ended.identity()


async def test_a_decision_that_is_made_again_spends_no_more_of_a_limit(tmp_path, connect):
    async with serving(store := SqliteStore(tmp_path)) as site:
        ada, _, room = await seated(connect, [site])
        await ada.move(room)
        commit, spent, conflicts = store.commit, [], []

        async def conflict_once(writes):
            if conflicts or writes[0].key != f"room:{room}":
                return await commit(writes)
            conflicts.append(writes)
            return [False] * len(writes)

        site.node.records.commits = type(site.node.records.commits)(conflict_once)
        site.site.limits.spend = lambda rate, _: spent.append(rate)
        await ada.do("offer", room=room, kind="takeback")
        assert (len(conflicts), spent) == (1, [HEAVY_WORK])
