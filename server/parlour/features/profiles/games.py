"""A member's games, filtered and a page at a time."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from parlour.features.lobby.listings import listing, load_heads
from parlour.features.lobby.messages import Listing
from parlour.features.lobby.my_games import GROUPS
from parlour.features.members.usernames import folded
from parlour.features.rooms.room import Room, Seat
from parlour.runtime.paging import bad_cursor
from parlour.store.store import Row, Store, id_of

READ_AT_ONCE, READ_AT_MOST = 50, 500
CURSOR = re.compile(r"((?:un)?finished)\.([0-9]{1,16})\.([a-z0-9]{0,3})")
Time = Annotated[int, Meta(ge=0, le=10**15, description="Unix time, in milliseconds.")]


class GameFilter(Struct, frozen=True):
    game: str | None = None
    opponent: Annotated[str, Meta(description="A username, or part of a name.")] | None = None
    since: Time = 0
    until: Time = 10**15


class GamesQuery(GameFilter, frozen=True):
    limit: Annotated[int, Meta(ge=1, le=100)] = 20
    cursor: str | None = None


class GamesPage(Struct):
    games: list[Listing]
    next: str | None
    """The `cursor` of the next page. A page may be short, or empty, and still have one."""


class Selection(NamedTuple):
    player: str
    with_private: bool
    wanted: GameFilter

    def has(self, room: Room) -> bool:
        game, opponent = self.wanted.game, folded(self.wanted.opponent or "").strip()

        def is_opponent(seat: Seat) -> bool:
            is_named = opponent == folded(seat.member) or opponent in folded(seat.name)
            return is_named and seat.player != self.player

        return (
            (self.with_private or room.is_public())
            and None not in room.seats
            and game in (None, room.game)
            and (not opponent or any(is_opponent(seat) for _, seat in room.taken()))
        )


def _cursor(group: str, row: Row) -> str:
    """With only the start of the room's id, which may be private. That tells ties apart."""
    return f"{group}.{row.score}.{id_of(row.key)[:3]}"


async def page_of(store: Store, chosen: Selection, limit: int, cursor: str | None) -> GamesPage:
    """Those in play by their creation, then the finished by their end: the newest first."""
    top = Row(chosen.wanted.until + 1, "")
    groups, after = list(GROUPS), top
    if cursor is not None:
        if not (place := CURSOR.fullmatch(cursor)):
            raise bad_cursor()
        groups, after = groups[groups.index(place[1]) :], Row(int(place[2]), f"room:{place[3]}")
    games, read = list[Listing](), 0
    for group in groups:
        while rows := await _rows(store, f"{group}:{chosen.player}", after, chosen.wanted.since):
            rooms = await load_heads(store, [row.key for row in rows])
            for row in rows:
                room = rooms.get(id_of(row.key))
                is_chosen = room is not None and chosen.has(room)
                if read == READ_AT_MOST or (is_chosen and len(games) == limit):
                    return GamesPage(games, _cursor(group, after))
                if room and is_chosen:
                    games.append(listing(id_of(row.key), room, chosen.player))
                after, read = row, read + 1
        after = top
    return GamesPage(games, None)


async def _rows(store: Store, index: str, after: Row, since: int) -> list[Row]:
    return [row for row in await store.page(index, READ_AT_ONCE, after) if row.score >= since]
