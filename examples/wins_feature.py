"""A whole feature: each player's wins of the week. Add `Wins` to `assembly.FEATURES` to try it."""

from msgspec import Struct
from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from parlour.features.rooms.effects import GameEnded
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.effects import Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Store, id_of
from parlour.web.feature import Feature
from parlour.web.http import json_response
from parlour.web.messages import Ok, Request
from parlour.web.openapi import Route
from parlour.web.session import Session

WEEK = 7 * 86_400_000


class Tally(Stored, frozen=True):
    wins: int
    until: int
    """Unix time, in milliseconds."""


def sole_winner(ended: GameEnded) -> list[str]:
    winners = [ended.seats[at] for at in ended.winners]
    counts = len(winners) == 1 < len(ended.seats) and not ended.local
    return [seat.player for seat in winners if counts and seat.is_person()]


def add_win(player: str, old: Tally | None, ended: GameEnded) -> Tally:
    return Tally(old.wins + 1, old.until) if old else Tally(1, ended.ended + WEEK)


class TallyKind(Kind[Tally]):
    prefix = "wins"
    type = Tally
    receivers = (Receiver(GameEnded, sole_winner, add_win),)

    def __init__(self, records: Records) -> None:
        self._records = records

    def indexes(self, value: Tally) -> dict[str, int]:
        return {"wins": value.wins}

    def calendar_due(self, value: Tally) -> int:
        return value.until

    async def when_calendar_due(self, record_id: str, value: Tally, unix_now: int) -> None:
        record = self._records.get(self, record_id)
        await record.change(lambda latest: latest if latest and latest.until > unix_now else None)


class AskPlace(Request, tag="my_place"):
    pass


class Place(Ok):
    place: int | None


class Won(Struct, tag="won"):
    wins: int


class Wins(Feature, Watcher[Tally]):
    messages = (Place, Won)

    def __init__(self, records: Records, store: Store, topics: Topics) -> None:
        self._records, self._store, self._topics = records, store, topics
        self._kind = TallyKind(records)
        records.declare(self._kind, self)
        self.handlers = {AskPlace: self._place}
        self.routes = [Route("GET", "/api/wins", self._top, "getWins", "The best", dict[str, int])]

    def changed(self, record: CachedRecord[Tally], old: Tally | None, *, ours: bool) -> None:
        """A decision may run twice, so this is the place to tell anyone."""
        if ours and record.value:
            self._topics.tell_player(record.id, frame(Won(record.value.wins)))

    async def _place(self, request: AskPlace, session: Session) -> Place:
        """Equal scores share a place. The store's `rank` would tell them apart."""
        tally = await self._records.get(self._kind, session.player).refresh()
        return Place(1 + await self._store.count("wins", tally.wins + 1) if tally else None)

    async def _top(self, request: HttpRequest) -> Response:
        return json_response({id_of(key): wins for wins, key in await self._store.page("wins", 10)})
