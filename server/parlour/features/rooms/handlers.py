"""What each request about an existing room does, apart from `move`."""

from collections.abc import Container
from functools import partial

from parlour.features.players.account import require_not_silenced
from parlour.features.players.kind import Accounts
from parlour.features.rooms import blocks, endings, offers, play, rewinding, seating
from parlour.features.rooms import requests as r
from parlour.features.rooms.fair_play import require_nothing_at_stake
from parlour.features.rooms.live import LiveRooms, existing
from parlour.features.rooms.log import moves_in, times_in
from parlour.features.rooms.messages import HintGiven
from parlour.features.rooms.replaying import replaying
from parlour.features.rooms.room import Room, seat_for
from parlour.features.rooms.shares import Shares
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.ids import new_id
from parlour.runtime.workers import Workers
from parlour.store.store import Store
from parlour.web.limits import HEAVY_WORK, Limits, Rate
from parlour.web.messages import Request
from parlour.web.session import Handler, Session

HINTS = Rate("Too many hints.", 200, 4)


class Handlers:
    def __init__(
        self,
        rooms: LiveRooms,
        heartbeat: Heartbeat,
        workers: Workers,
        limits: Limits,
        shares: Shares,
        accounts: Accounts,
        store: Store,
    ) -> None:
        self._shares, self._accounts, self._store = shares, accounts, store
        self._unix_now = heartbeat.unix_now
        self._rooms, self._now, self._workers, self._limits = rooms, heartbeat.now, workers, limits

    def by_request(self) -> dict[type[Request], Handler]:
        return {
            r.Join: self._join,
            r.Watch: self._watch,
            r.Leave: self._leave,
            r.Resign: self._resign,
            r.Abort: self._abort,
            r.Restart: self._restart,
            r.Offer: self._agree,
            r.Accept: self._agree,
            r.Decline: self._decline,
            r.AddBot: self._add_bot,
            r.RemoveGuest: self._remove_guest,
            r.AskHint: self._hint,
        }

    async def _join(self, request: r.Join, session: Session) -> None:
        rooms, player = self._rooms, session.player
        live = rooms.get(request.room)
        rooms.require_space(session, live)
        followed, before = session in live.followers, live.stamp
        seat = seat_for(session.identity)
        await rooms.change(live.id, lambda room: rooms.kind.join(room, seat))
        if existing(live.value).clock:
            await rooms.kind.timekeeper.after_join(live, player)
        rooms.enter(session, live, has_state=followed and live.stamp != before)

    async def _watch(self, request: r.Watch, session: Session) -> None:
        live = self._rooms.get(request.room)
        self._rooms.require_space(session, live)
        await live.refresh()
        self._rooms.enter(session, live)

    async def _leave(self, request: r.Leave, session: Session) -> None:
        self._rooms.leave(session, request.room)

    async def _resign(self, request: r.Resign, session: Session) -> None:
        def decide(room: Room, absent: Container[str]) -> Room:
            return endings.resign(room, session.player, request.seat, self._now(), absent)

        await self._rooms.change(request.room, self._rooms.with_absent(request.room, decide))

    async def _abort(self, request: r.Abort, session: Session) -> None:
        await self._rooms.change_in_time(
            request.room,
            session.player,
            lambda room: endings.abort(room, session.player, self._now()),
        )

    async def _decline(self, request: r.Decline, session: Session) -> None:
        await self._rooms.change(
            request.room, lambda room: offers.decline(room, session.player, request.kind)
        )

    async def _add_bot(self, request: r.AddBot, session: Session) -> None:
        async def decide(room: Room) -> Room:
            if room.from_record or room.is_from_position():  # Its first move would be advice.
                await require_nothing_at_stake(self._store, session.player, room.game)
            return seating.add_bot(room, session.player, request.level, self._now())

        await self._rooms.change(request.room, decide)

    async def _remove_guest(self, request: r.RemoveGuest, session: Session) -> None:
        await self._rooms.change(
            request.room, lambda room: seating.remove_guest(room, session.player, request.player)
        )

    async def _hint(self, request: r.AskHint, session: Session) -> HintGiven:
        self._limits.spend(HINTS, session.address)
        room = await self._rooms.read(request.room)
        hint = await self._workers.rules.run_when_idle(play.hint, room, session.player)
        if len(room.seats_of(session.player)) < len(room.seats):
            await self._rooms.change(request.room, partial(play.count_hint, player=session.player))
        return HintGiven(hint)

    async def _require_may_list_again(self, room: Room, player: str) -> None:
        """As for `create`: the lobby would show whatever names a shared screen was given."""
        if room.listed and room.local and room.status == "over":
            require_not_silenced(await self._accounts.read(player), self._unix_now())

    # A room waits while its decision is with a worker, so these two check all they can beforehand.

    async def _restart(self, request: r.Restart, session: Session) -> None:
        async def decide(room: Room) -> Room:
            rewinding.require_restart(room, session.player)
            await self._require_may_list_again(room, session.player)
            restart = partial(rewinding.restart, room, session.player, self._now())
            return await replaying(self._workers, room.game, 0, restart)

        self._limits.spend(HEAVY_WORK, session.address)
        await self._rooms.change(request.room, decide)

    async def _agree(self, request: r.Offer | r.Accept, session: Session) -> None:
        player, kind = session.player, request.kind
        agree = partial(offers.agree, must_stand=isinstance(request, r.Accept), spare_id=new_id())

        async def take_back(room: Room) -> Room:
            offers.require_offer_allowed(room, player, kind)
            # If this room is newer than the cached one, the decision runs again.
            latest, log = await self._rooms.get(request.room).history()
            room, moves = existing(latest), moves_in(existing(latest), log)
            work = partial(agree, room, player, kind, self._now(), moves=moves, times=times_in(log))
            if not moves or not offers.completes_agreement(room, player, kind):
                return work()
            return await replaying(self._workers, room.game, len(moves), work)

        async def play_again(room: Room) -> Room:
            if (agreed := agree(room, player, kind, self._now())) is not room:
                await blocks.require_rematch_welcome(self._accounts, room, player)
                await self._require_may_list_again(room, player)
            return agreed

        def any_other(room: Room, absent: Container[str]) -> Room:
            return agree(room, player, kind, self._now(), absent=absent)

        decide = self._rooms.with_absent(request.room, any_other)
        if kind == "takeback":
            self._limits.spend(HEAVY_WORK, session.address)
            decide = take_back
        elif kind == "rematch":
            self._shares.spend_a_room(session.address)
            decide = play_again
        await self._rooms.change_in_time(request.room, player, decide)
