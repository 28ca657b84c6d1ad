"""Each node follows every unfinished tournament, so that it can tell its own sockets of games.

A message from the node that made a pairing could be lost, and its player would then forfeit.
"""

import asyncio
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from parlour.features.pairing.messages import Paired
from parlour.features.players.sockets import Sockets
from parlour.features.rooms.live import LiveRooms
from parlour.features.tournaments import entering
from parlour.features.tournaments.kind import UNFINISHED, TournamentKind
from parlour.features.tournaments.tournament import Tournament
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.paging import keys_in
from parlour.runtime.records import Records
from parlour.runtime.tasks import wait_until_set
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable, id_of
from parlour.web.limits import Limits, Rate, RateLimited
from parlour.web.session import Session

TOPIC = "tournaments"
SEARCH_SECONDS, RETRY_SECONDS = 10, 1
GAMES_A_DAY = Rate("Too many tournament games from your network today.", 40_000, 40_000 / 86_400)
"""Each of a game's players counts."""


class _Followed(NamedTuple):
    record: CachedRecord[Tournament]
    rooms: dict[str, str]
    """By player, the room of their running game."""


class Unfinished:
    def __init__(
        self,
        kind: TournamentKind,
        rooms: LiveRooms,
        sockets: Sockets,
        records: Records,
        topics: Topics,
        limits: Limits,
    ) -> None:
        self._kind, self._rooms, self._sockets = kind, rooms, sockets
        self._records, self._topics, self._limits = records, topics, limits
        self._followed: dict[str, _Followed] = {}
        self._has_news = asyncio.Event()

    def start(self) -> None:
        self._topics.listen(TOPIC, lambda _: self._has_news.set())
        self._records.tasks.keep_running(self._search)

    def all(self) -> list[Tournament]:
        return [one.record.value for one in self._followed.values() if one.record.value]

    async def _search(self) -> None:
        while True:
            self._has_news.clear()
            seconds = SEARCH_SECONDS
            try:
                async for keys in keys_in(self._records.store, UNFINISHED):
                    for tournament_id in {*map(id_of, keys)} - self._followed.keys():
                        with suppress(Refusal):  # A newer node has stored it.
                            await self._kind.record(tournament_id).refresh()
            except Unavailable:
                seconds = RETRY_SECONDS
            await wait_until_set(self._has_news, seconds)

    def changed(self, record: CachedRecord[Tournament], *, is_new: bool) -> None:
        value, before = record.value, self._followed.pop(record.id, None)
        if value is None or value.status == "over":
            if before:
                self._topics.untrack(record)
            return
        if before is None:
            self._topics.track(record)
        if is_new:
            self._topics.publish(TOPIC, b"")
        rooms = {
            value.entrants[at].player: game.room
            for game in value.games
            if game.room and game.is_running()
            for at in game.entrants
        }
        self._followed[record.id] = _Followed(record, rooms)
        for player, room in rooms.items() - before.rooms.items() if before else ():
            for session in self._sockets.of(player):
                session.send(_paired(value, room))
            for address in {session.address for session in self._sockets.of(player)}:
                self._count_game(player, address, value)
        for player in rooms if before is None else ():
            for session in self._sockets.of(player):
                self._records.tasks.spawn(self._remind(session, value, rooms[player]))

    def _count_game(self, player: str, address: str, tournament: Tournament) -> None:
        """Without this, an arena would be a way round the daily limit on new rooms."""
        try:
            self._limits.spend(GAMES_A_DAY, address)
        except RateLimited:
            withdraw = partial(entering.withdraw, player=player)
            self._records.tasks.spawn(self._kind.change(tournament.id, withdraw))

    def remind(self, session: Session) -> None:
        """Tells a new socket of the games in which its player has yet to move."""
        for record, rooms in self._followed.values():
            if record.value and (room := rooms.get(session.player)):
                self._records.tasks.spawn(self._remind(session, record.value, room))

    async def _remind(self, session: Session, tournament: Tournament, room_id: str) -> None:
        while session.socket.is_open:
            try:
                room = await self._rooms.read(room_id)
            except Unavailable:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            own = [seat for _, seat in room.taken() if seat.player == session.player]
            if room.status == "playing" and own[0].moved is None:
                session.send(_paired(tournament, room_id))
            return


def _paired(tournament: Tournament, room: str) -> bytes:
    terms = tournament.terms
    return frame(Paired(room, tournament.id, terms.name, terms.game, terms.clock))
