"""A player's own games, a page at a time: the unfinished by their creation, then the finished."""

import re

from parlour.features.lobby.listings import LOADED_AT_ONCE, listing, load_heads
from parlour.features.lobby.messages import Games
from parlour.features.rooms.shares import ROOMS_PER_PLAYER
from parlour.runtime.paging import bad_cursor
from parlour.store.store import Row, Store

GROUPS = ("unfinished", "finished")
FINISHED_BY_DEFAULT = 50
CURSOR = re.compile(r"((?:un)?finished)(?: (-?[0-9]{1,16}) (room:[a-z0-9]{16,64}))?")


async def my_games(store: Store, player: str, limit: int | None, cursor: str | None) -> Games:
    """Without a `limit`, a page has all the unfinished games that a player may have."""
    if not (place := CURSOR.fullmatch(cursor or GROUPS[0])):
        raise bad_cursor()
    after = Row(int(place[2]), place[3]) if place[2] else None
    rows: list[Row] = []
    following = None
    for group in GROUPS[GROUPS.index(place[1]) :]:
        default = FINISHED_BY_DEFAULT if group == "finished" else ROOMS_PER_PLAYER
        wanted = limit - len(rows) if limit else default
        page = await store.page(f"{group}:{player}", wanted + 1, after)
        rows, after = rows + page[:wanted], None
        if len(page) > wanted:
            following = f"{group} {rows[-1].score} {rows[-1].key}" if wanted else group
            break
    games = []
    for start in range(0, len(rows), LOADED_AT_ONCE):  # So that few large rooms are in memory.
        rooms = await load_heads(store, [row.key for row in rows[start : start + LOADED_AT_ONCE]])
        games += [listing(room_id, room, player) for room_id, room in rooms.items()]
    return Games(sorted(games, key=lambda game: not game.your_turn), following)
