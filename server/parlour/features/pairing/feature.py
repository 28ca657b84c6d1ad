from parlour.features.lobby.feature import Lobby
from parlour.features.lobby.messages import FollowLobby
from parlour.features.notices.feature import Notices
from parlour.features.pairing import waitlist
from parlour.features.pairing.kind import FORMER_ID, WaitlistKind
from parlour.features.pairing.messages import Paired, Seek, SeekEnded, Seeks, Unseek
from parlour.features.pairing.open_seeks import OpenSeeks
from parlour.features.pairing.pools import Pools
from parlour.features.pairing.reservations import Reservations
from parlour.features.pairing.waitlist import Seeker
from parlour.features.players.account import Account
from parlour.features.players.feature import Players
from parlour.features.ratings.feature import Ratings
from parlour.features.rooms.clock import new_clock
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.room import seat_for
from parlour.formats.saved_game import find_game
from parlour.phrase import extracted
from parlour.refusal import Refusal
from parlour.runtime.ids import new_id
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.web.feature import Feature
from parlour.web.limits import Limits
from parlour.web.session import Session

MAX_SEEKS = 500
SEEKS_PER_ADDRESS = 60


class Pairing(Feature):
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
        self._shares, self._sockets, self._ratings = rooms.shares, players.sockets, ratings
        self._heartbeat, self._tasks, self._limits = records.heartbeat, records.tasks, limits
        self._waitlists = WaitlistKind(records, topics)
        self._reservations = Reservations(records, self._waitlists)
        self._pools = Pools(
            self._waitlists, self._reservations, lobby.listed, notices, records, topics
        )
        self._open_seeks = OpenSeeks(self._reservations, records, topics, lobby.listed.followers)
        records.declare(self._waitlists, self._pools)
        records.declare(self._reservations, self._open_seeks)
        players.sockets.when_account_changes.append(self._account_changed)
        self.handlers = {Seek: self._seek, Unseek: self._unseek, FollowLobby: self._follow}

    def start(self) -> None:
        self._pools.start()
        self._tasks.keep_running(self._open_seeks.keep_current)
        self._heartbeat.when_nodes_die += [self._open_seeks.mark_stale, self._clear_former]
        self._clear_former()

    def _clear_former(self, _: object = None) -> None:
        self._tasks.spawn(self._waitlists.delete_if_abandoned(FORMER_ID))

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
        others = await self._reservations.count_others(who.player)
        await self._pools.make_way(session)
        here = [one.session for one in self._pools.waiting.values()]
        neighbours = sum(other.address == session.address for other in here)
        if self._limits.enabled and neighbours >= SEEKS_PER_ADDRESS:
            raise Refusal(
                "limit_reached",
                "{count} people on your network are waiting already.",
                count=SEEKS_PER_ADDRESS,
            )
        # The store's count lacks those who are entering at this moment.
        if max(others, sum(other.player != who.player for other in here)) >= MAX_SEEKS:
            raise Refusal("limit_reached", "Too many people are waiting. Try again shortly.")
        seeker = Seeker(
            new_id(),
            self._heartbeat.node,
            who.player,
            who.name,
            game.id,
            clock,
            seats=max(2, game.seats[0]),
            neighbours=neighbours,
            member=who.member,
            rating=rating,
            since=self._heartbeat.now(),
        )
        await self._pools.enter(
            seeker, session, lambda: waitlist.avoided_by(self._sockets.account_of(who.player))
        )

    def _account_changed(self, player: str, old: Account, new: Account) -> None:
        """A block holds for a seek that was made before it, too."""

        async def avoid() -> None:
            if seeker := await self._reservations.seek_of(player):
                await self._waitlists.record(seeker.pool()).change(
                    lambda value: value and waitlist.avoid(value, player, avoids)
                )

        if (avoids := waitlist.avoided_by(new)) != waitlist.avoided_by(old):
            self._tasks.spawn(avoid())

    async def _follow(self, request: FollowLobby, session: Session) -> None:
        if request.follow:
            await self._open_seeks.send_to(session)

    async def _unseek(self, request: Unseek, session: Session) -> None:
        self._pools.cancel(session)

    def socket_closed(self, session: Session) -> None:
        self._pools.cancel(session)
