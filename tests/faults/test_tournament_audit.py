"""Each rule of the tournaments' audit, on a real tournament that is then spoilt."""

import copy

from msgspec.structs import replace

from parlour.store.sqlite import SqliteStore
from tests.faults import audit, tournament_audit
from tests.faults.history import History
from tests.support.members import registered
from tests.support.processes import Parlour
from tests.support.tournaments import made, nth_room
from tests.support.wire import play_out


async def test_every_flaw_is_found(tmp_path, connect):
    with Parlour("--data", tmp_path) as server:
        ada, bo = await registered(connect, server), await registered(connect, server, "Bo")
        name = await made(ada, rounds=1, rated=True)
        for member in (ada, bo):
            await member.do("join_tournament", tournament=name)
        await ada.do("start_tournament", tournament=name)
        room = await nth_room(ada, 1)
        for member in (ada, bo):
            await member.do("join", room=room)
        await play_out(room, [ada, bo])
        await ada.latest("tournament", status="over")
        store = await audit.opened(SqliteStore(tmp_path))
        assert await tournament_audit.settled(store, History(), 30) == (
            [],
            {"swiss": 1, "games": 1},
        )
        rooms, (tournament,), cards = await tournament_audit.read(store)
        await store.close()

    def kinds(rooms=rooms, cards=cards, paired=(), results=(), **changes):
        history = History()
        history.tournaments[name].paired.update(paired)
        history.tournaments[name].results.update(results)
        found = tournament_audit.check_tournaments(rooms, [tournament | changes], history)
        return {finding.kind for finding in (*found, *tournament_audit.check_ratings(rooms, cards))}

    standings, (rating, log) = copy.deepcopy(tournament["standings"]), cards[ada.player]
    standings[0]["points"] += 1
    assert kinds(standings=standings) == {"wrong standing"}
    assert kinds(rooms=rooms | {"again": replace(rooms[room], rated=False)}) == {"wrong pairing"}
    assert "wrong result" in kinds(games=[tournament["games"][0] | {"results": "--"}])
    assert kinds(status="playing", waiting_for="pairing") == {"stuck tournament"}
    assert kinds(paired=[("other", ada.player)]) == {"lost pairing"}
    assert kinds(results=[(room, "--")]) == {"lost result"}
    for card in ((rating, log * 2), (rating, []), (replace(rating, rating=1), log)):
        assert kinds(cards=cards | {ada.player: card}) == {"wrong rating"}
