"""A leaderboard with 10,000 and with 100,000 members, on both stores: `make bench-leaderboard`.

It times what the route does, without HTTP, whose fixed cost would flatter the ratio. Both sizes
are open at once and are asked in turn, so that a busy machine slows both alike.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from parlour.features.players.account import Account, Member
from parlour.features.players.kind import Accounts
from parlour.features.ratings.card import RatingCard
from parlour.features.ratings.glicko import Rating
from parlour.features.ratings.kind import RatingCards, leaderboard_index
from parlour.features.ratings.leaderboard import LeaderboardQuery, Leaderboards
from parlour.runtime.kind import Kind
from parlour.runtime.node import Node
from parlour.runtime.stored import Stored, pack
from parlour.runtime.writes import add_indexes_and_effects, stamp_for
from parlour.store.redis.store import RedisStore
from parlour.store.sqlite import SqliteStore
from parlour.store.store import ABSENT, Row, Store, Write, id_of
from tests.support.processes import Redis

SIZES, GAME, BATCH, REPEATS = (10_000, 100_000), "kalah", 500, 100
STORES = ("embedded", "Redis")
WORST_RATIO = 2
Question = Callable[[], Awaitable[object]]


def first_write(kind: Kind[Any], record_id: str, value: Stored) -> Write:
    write = Write(kind.key(record_id), ABSENT, stamp_for(1) + pack(value))
    return add_indexes_and_effects(write, kind, {}, None, value)


async def fill(store: Store, accounts: Accounts, cards: RatingCards, size: int) -> list[Row]:
    """A third have played once, and so share two ratings. Returns the rows, highest first."""
    chance, rows = Random(1), []
    for start in range(0, size, BATCH):
        writes = []
        for number in range(start, start + BATCH):
            player, name = chance.randbytes(16).hex(), f"member{number}"
            rating = chance.gauss(1500, 300) if number % 3 else chance.choice([1337.69, 1662.31])
            card = RatingCard(player, {GAME: Rating(rating, 100, games=1)})
            writes.append(first_write(accounts, player, Account(Member(name, name, "member", 0))))
            writes.append(first_write(cards, player, card))
            rows.append(Row(cards.indexes(card)[leaderboard_index(GAME)], cards.key(player)))
        assert all(await store.commit(writes))
    return sorted(rows, reverse=True)


async def questions_for(store: Store, size: int) -> dict[str, Question]:
    records = Node(store).records
    accounts = Accounts(records)
    records.declare(accounts)
    records.declare(cards := RatingCards(records, accounts))
    boards, rows = Leaderboards(cards, accounts, records), await fill(store, accounts, cards, size)
    # The tied ratings lie at about a quarter and three quarters of the way down.
    tied, low, last = (rows[at] for at in (size * 3 // 4, size - 100, size - 1))
    deep = LeaderboardQuery(cursor=f"{low.score}.{id_of(low.key)}")
    page = await boards.page(GAME, deep, id_of(last.key))
    assert page.own
    assert (page.rows[0].rank, page.own.rank, page.total) == (size - 98, size, size)
    return {
        "first page": lambda: boards.page(GAME, LeaderboardQuery(), None),
        "a page near the end, with own place": lambda: boards.page(GAME, deep, id_of(last.key)),
        "own rank, among equal ratings": lambda: boards.rank(id_of(tied.key), GAME),
        "own rank, last": lambda: boards.rank(id_of(last.key), GAME),
    }


async def milliseconds(ask: Question) -> float:
    start = perf_counter()
    await ask()
    return 1000 * (perf_counter() - start)


async def filled_site(stack: AsyncExitStack, name: str, size: int) -> dict[str, Question]:
    folder = Path(stack.enter_context(TemporaryDirectory()))
    store: Store = (
        RedisStore(stack.enter_context(Redis(folder, "--appendonly", "no")).url)
        if name == "Redis"
        else SqliteStore(folder)
    )
    await store.open()
    stack.push_async_callback(store.close)
    return await questions_for(store, size)


async def measure(name: str, sites: list[dict[str, Question]]) -> list[float]:
    """Prints a row for each question, and returns the ratios."""
    ratios = []
    for question in sites[0]:
        times = [[await milliseconds(site[question]) for site in sites] for _ in range(REPEATS)]
        small, large = map(median, zip(*times, strict=True))
        ratios.append(large / small)
        print(f"| {name} | {question} | {small:.2f} | {large:.2f} | {large / small:.2f} |")
    return ratios


async def main() -> None:
    async with AsyncExitStack() as stack:
        sites = {name: [await filled_site(stack, name, n) for n in SIZES] for name in STORES}
        print(f"| store | median of {REPEATS}, ms | {SIZES[0]:,} members | {SIZES[1]:,} | ratio |")
        worst = max([max(await measure(name, sites[name])) for name in STORES])
    if worst > WORST_RATIO:
        sys.exit(f"Ten times the members may be at most {WORST_RATIO} times as slow.")


if __name__ == "__main__":
    asyncio.run(main())
