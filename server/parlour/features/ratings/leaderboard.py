"""A game's members by rating, a page at a time, and one's own place among them."""

from typing import Annotated

from msgspec import Meta, Struct

from parlour.features.players.kind import Accounts
from parlour.features.ratings.card import RatingCard
from parlour.features.ratings.kind import RatingCards, leaderboard_index
from parlour.features.rooms.views import is_provisional
from parlour.runtime.paging import read_page
from parlour.runtime.records import Records
from parlour.runtime.tasks import gather


class LeaderboardQuery(Struct, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=100)] = 50
    cursor: str | None = None


class LeaderboardRow(Struct):
    rank: int
    username: str
    name: str
    bot_account: bool
    rating: float
    deviation: float
    provisional: bool
    games: int


class LeaderboardPage(Struct):
    rows: list[LeaderboardRow]
    next: str | None
    """The `cursor` of the next page."""
    total: int
    own: LeaderboardRow | None
    """The row of the member who asks, on whichever page it is."""


class Leaderboards:
    def __init__(self, cards: RatingCards, accounts: Accounts, records: Records) -> None:
        self._cards, self._accounts, self._records = cards, accounts, records

    async def rank(self, player: str, game: str) -> int | None:
        return await self._records.store.rank(leaderboard_index(game), self._cards.key(player))

    async def page(self, game: str, query: LeaderboardQuery, asker: str | None) -> LeaderboardPage:
        index = leaderboard_index(game)
        cards, following = await read_page(
            self._records, self._cards, index, query.limit, query.cursor
        )
        total, own = await self._records.store.count(index), await self._own_row(asker, game)
        first = await self.rank(next(iter(cards)), game) if cards and query.cursor else 1
        rows = await gather(
            self._row(card, game, rank) for rank, card in enumerate(cards.values(), first or 1)
        )
        return LeaderboardPage([*filter(None, rows)], following, total, own)

    async def _own_row(self, player: str | None, game: str) -> LeaderboardRow | None:
        if player and (rank := await self.rank(player, game)):
            return await self._row(await self._cards.read(player), game, rank)
        return None

    async def _row(self, card: RatingCard, game: str, rank: int) -> LeaderboardRow | None:
        """None for someone who has just been banned or deleted, and is still in the index."""
        account = await self._accounts.read(card.player)
        if (member := account.member) is None or account.banned:
            return None
        own = card.of(game, self._records.heartbeat.unix_now())
        return LeaderboardRow(
            rank,
            member.username,
            member.name,
            member.role == "bot",
            own.rating,
            own.deviation,
            is_provisional(own.deviation),
            own.games,
        )
