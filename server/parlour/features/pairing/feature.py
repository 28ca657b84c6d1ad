import asyncio

from parlour.features.pairing import waitlist
from parlour.features.pairing.kind import WaitlistKind
from parlour.features.pairing.messages import Paired, Seek, SeekEnded, Unseek
from parlour.features.pairing.waitlist import Seeker, Waitlist
from parlour.features.rooms.clock import new_clock
from parlour.features.rooms.feature import Rooms
from parlour.formats.saved_game import find_game
from parlour.refusal import Refusal
from parlour.runtime.ids import new_id
from parlour.runtime.records import CachedRecord, Records, Watcher
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable
from parlour.web.feature import Feature
from parlour.web.session import Session

EMPTY = Waitlist()
RETRY_SECONDS = 1


class Pairing(Feature, Watcher[Waitlist]):
    messages = (Paired, SeekEnded)

    def __init__(self, rooms: Rooms, records: Records, topics: Topics) -> None:
        self._creating, self._heartbeat, self._topics = rooms.creating, records.heartbeat, topics
        records.declare(kind := WaitlistKind(), self)
        self._record = records.get(kind, "pairing")
        self._tickets: dict[str, Session] = {}
        """The seeks of this node's sockets."""
        self._entering: set[str] = set()
        """Those of them that the store may not have yet."""
        self.handlers = {Seek: self._seek, Unseek: self._unseek}

    def start(self) -> None:
        self._topics.track(self._record)
        self._heartbeat.when_nodes_die.append(lambda _: self._update())

    async def _seek(self, request: Seek, session: Session) -> None:
        await self._creating.allow_another(session)
        game = find_game(request.game)
        if game.seats[1] < 2:
            raise Refusal("bad_options", f"{game.name} is played alone.")
        clock = new_clock(request.clock, seats=0) if request.clock else None
        ticket, node, seats = new_id(), self._heartbeat.node, max(2, game.seats[0])
        seeker = Seeker(ticket, node, session.player, session.name, game.id, clock, seats)
        self._cancel_seek(session)
        self._tickets[ticket] = session
        self._entering.add(ticket)
        try:
            await self._record.change(
                lambda old: waitlist.enter(self._updated(old) or EMPTY, seeker)
            )
        except Exception:
            self._cancel_seek(session)
            raise
        finally:
            self._entering.remove(ticket)

    async def _unseek(self, request: Unseek, session: Session) -> None:
        self._cancel_seek(session)

    def socket_closed(self, session: Session) -> None:
        self._cancel_seek(session)

    def _cancel_seek(self, session: Session) -> None:
        if session in self._tickets.values():
            self._tickets = {t: other for t, other in self._tickets.items() if other is not session}
            self._update()

    def changed(self, record: CachedRecord[Waitlist], old: Waitlist | None, *, ours: bool) -> None:
        value = record.value or EMPTY
        for match in value.matches:
            for seeker in match.seekers if match.announced else ():
                if session := self._tickets.pop(seeker.ticket, None):
                    session.send(frame(Paired(match.room)))
        standing = {seeker.ticket for seeker in (*value.seekers, *value.matched())} | self._entering
        for ticket in self._tickets.keys() - standing:
            self._tickets.pop(ticket).send(frame(SeekEnded()))
        self._update()

    def _update(self) -> None:
        def retry_if_away(result: object) -> None:
            if isinstance(result, Unavailable):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._update)

        if self._updated(self._record.value) is not self._record.value:
            self._record.submit(self._updated, retry_if_away)

    def _updated(self, old: Waitlist | None) -> Waitlist | None:
        beat = self._heartbeat
        return old and waitlist.update(old, beat.node, self._tickets, beat.living, new_id())
