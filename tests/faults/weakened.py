"""Each function takes one safeguard out of a node, to show that the checker notices."""

import asyncio
from contextlib import suppress
from hashlib import sha1

from parlour.features.fair_clocks import holds
from parlour.features.rooms import play
from parlour.runtime.cached_record import CachedRecord
from parlour.store.redis.commits import COMMIT
from parlour.store.redis.store import RedisStore
from parlour.store.store import Unavailable


def storing_first():
    """A commit counts as done once it is on its way."""
    commit, turn, tasks = RedisStore.commit, asyncio.Lock(), []

    async def in_order(store, writes):
        async with turn:
            with suppress(Unavailable):
                await commit(store, writes)

    async def hopeful(store, writes):
        tasks.append(asyncio.create_task(in_order(store, writes)))
        return [True] * len(writes)

    RedisStore.commit = hopeful


def comparing_stamps():
    """The last writer wins."""
    test = b"refuses = sub(stored[i]"
    assert test in COMMIT._source
    COMMIT._source = COMMIT._source.replace(test, b"refuses = false and sub(stored[i]")
    COMMIT._sha = sha1(COMMIT._source).hexdigest()


def quoting_seq():
    """A move is played whichever `seq` it quotes."""
    move = play.move

    def trusting(room, player, at, seq, *rest):
        return move(room, player, at, play.own_seat(room, player, at)[1].seq, *rest)

    play.move = trusting


def sweeping():
    """A node never compares its rooms with the store."""

    async def blind(store, keys):
        raise Unavailable

    RedisStore.stamps = blind


def keeping_receipts():
    """A receiver doesn't remember which effects it has applied."""
    submit = CachedRecord.submit

    def forgetful(record, decide, reply, entry=b"", receipt=""):
        submit(record, decide, reply, entry)

    CachedRecord.submit = forgetful


def holding_clocks():
    """A clock runs on through whatever befalls its player's node."""
    holds._held = lambda own, span: own
