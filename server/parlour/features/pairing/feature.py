import asyncio

from parlour.features.lobby.feature import Lobby
from parlour.features.lobby.messages import FollowLobby
from parlour.features.notices.feature import Notices
from parlour.features.pairing import waitlist
from parlour.features.pairing.kind import WaitlistKind
from parlour.features.pairing.messages import OpenSeek, Paired, Seek, SeekEnded, Seeks, Unseek
from parlour.features.pairing.waitlist import Seeker, Waitlist
from parlour.features.players.account import Account
from parlour.features.players.feature import Players
from parlour.features.ratings.feature import Ratings
from parlour.features.rooms.clock import control_of, new_clock
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.room import seat_for
from parlour.features.rooms.views import seat_rating
from parlour.formats.saved_game import find_game
from parlour.phrase import extracted
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.ids import new_id
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable
from parlour.web.feature import Feature
from parlour.web.limits import Limits
from parlour.web.session import Session

EMPTY = Waitlist()
RETRY_SECONDS = WIDEN_SECONDS = 1
SEEKS_PER_ADDRESS = 60
SEEKS_SHOWN = 50


class Pairing(Feature, Watcher[Waitlist]):
    messages = (Paired, SeekEnded, Seeks)

    def __init__(
        self,
        players: Players,
        rooms: Rooms,
        lobby: Lobby,
        notices: Notices,
        ratings: Ratings,
        records: Records,
        topics: Topics,
        limits: Limits,
    ) -> None:
        self._shares, self._listed, self._limits = rooms.shares, lobby.listed, limits
        self._heartbeat, self._topics, self._notices = records.heartbeat, topics, notices
        self._sockets, self._shown = players.sockets, frame(Seeks([]))
        self._ratings, self._tasks = ratings, records.tasks
        records.declare(kind := WaitlistKind(), self)
        self._record = records.get(kind, "pairing")
        self._tickets: dict[str, Session] = {}
        """The seeks of this node's sockets."""
        self._entering: set[str] = set()
        """Those of them that the store may not have yet."""
        players.sockets.when_account_changes.append(self._account_changed)
        self.handlers = {Seek: self._seek, Unseek: self._unseek, FollowLobby: self._follow}

    def start(self) -> None:
        self._topics.track(self._record)
        self._heartbeat.when_nodes_die.append(lambda _: self._update())
        self._tasks.keep_running(self._keep_widening)

    async def _keep_widening(self) -> None:
        while True:
            await asyncio.sleep(WIDEN_SECONDS)
            seekers = (self._record.value or EMPTY).seekers
            if any(one.rating and one.ticket in self._tickets for one in seekers):
                self._update()

    async def _seek(self, request: Seek, session: Session) -> None:
        if (who := session.identity).role == "bot":
            raise Refusal("not_allowed", "A bot plays by challenge or by link.")
        self._shares.spend_a_room(session.address)
        await self._shares.require_space(session.player)
        game = find_game(request.game)
        if game.seats[1] < 2:
            raise Refusal("bad_options", "{game} is played alone.", game=extracted(game.name))
        clock = new_clock(request.clock, seats=0) if request.clock else None
        rating = await self._ratings.for_seat(seat_for(who), game.id) if request.rated else None
        ticket, node, seats = new_id(), self._heartbeat.node, max(2, game.seats[0])
        self._cancel_seek(session)
        neighbours = sum(other.address == session.address for other in self._tickets.values())
        if self._limits.enabled and neighbours >= SEEKS_PER_ADDRESS:
            raise Refusal(
                "limit_reached",
                "{count} people on your network are waiting already.",
                count=SEEKS_PER_ADDRESS,
            )
        avoids = waitlist.avoided_by(self._sockets.account_of(who.player))
        seeker = Seeker(
            ticket,
            node,
            who.player,
            who.name,
            game.id,
            clock,
            seats,
            neighbours,
            (),
            who.member,
            avoids,
            rating,
            self._heartbeat.now() if rating else 0,
        )
        self._tickets[ticket] = session
        self._entering.add(ticket)
        try:
            await self._listed.observe(self._update)
            await self._record.change(
                lambda old: waitlist.enter(self._updated(old) or EMPTY, seeker)
            )
        except Exception:
            self._cancel_seek(session)
            raise
        finally:
            self._entering.remove(ticket)

    def _account_changed(self, player: str, old: Account, new: Account) -> None:
        """A block holds for a seek that was made before it, too."""
        if (avoids := waitlist.avoided_by(new)) != waitlist.avoided_by(old):
            self._record.submit(
                lambda value: value and waitlist.avoid(value, player, avoids), lambda _: None
            )

    async def _follow(self, request: FollowLobby, session: Session) -> None:
        if request.follow:
            session.send(self._shown, self._record.key)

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
        waited = (match for match in (old or EMPTY).matches if not match.announced)
        node = self._heartbeat.node
        unannounced = {one.ticket for match in waited for one in match.seekers if one.node == node}
        for match in value.matches:
            for seeker in match.seekers if match.announced else ():
                if session := self._tickets.pop(seeker.ticket, None):
                    session.send(frame(Paired(match.room)))
                elif match.is_listed and seeker.ticket in unannounced:
                    self._notices.tell_of_start(match.room, seeker.player)  # They gave up too late.
        standing = {seeker.ticket for seeker in (*value.seekers, *value.matched())} | self._entering
        for ticket in self._tickets.keys() - standing:
            self._tickets.pop(ticket).send(frame(SeekEnded()))
        self._update()
        self._show(value)

    def _show(self, value: Waitlist) -> None:
        seeks = [
            OpenSeek(
                one.player,
                one.name,
                one.game,
                control_of(one.clock) if one.clock else None,
                one.member,
                seat_rating(one.seat()),
            )
            for one in sorted(value.seekers, key=lambda one: one.neighbours)[:SEEKS_SHOWN]
        ]
        before, self._shown = self._shown, frame(Seeks(seeks))
        for viewer in self._listed.followers if self._shown != before else ():
            viewer.send(self._shown, self._record.key)

    def _update(self) -> None:
        def retry_if_away(result: object) -> None:
            if isinstance(result, Unavailable):
                asyncio.get_running_loop().call_later(RETRY_SECONDS, self._update)

        if not self._tickets:
            self._listed.stop_observing(self._update)
        if self._updated(self._record.value) is not self._record.value:
            self._record.submit(self._updated, retry_if_away)

    def _updated(self, old: Waitlist | None) -> Waitlist | None:
        beat, listed = self._heartbeat, self._listed.shown()
        return old and waitlist.update(
            old, beat.node, self._tickets, beat.living, listed, new_id(), beat.now()
        )
