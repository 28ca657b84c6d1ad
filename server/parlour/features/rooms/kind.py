"""How rooms are stored and indexed, and what is done when one comes due."""

import logging
from collections.abc import Awaitable, Iterator
from typing import Any

from msgspec.structs import replace

from parlour.features.players.account import Challenge
from parlour.features.players.effects import ChallengeMade
from parlour.features.players.kind import Accounts
from parlour.features.rooms import blocks, endings, offers, schedule, seating
from parlour.features.rooms.bot_turns import play_for_bot
from parlour.features.rooms.clock import DAY, with_own
from parlour.features.rooms.effects import GameEnded, GameRated, OpenRoom, TakeSeat, game_ended
from parlour.features.rooms.log import entry_between
from parlour.features.rooms.rater import Rater
from parlour.features.rooms.replaying import replaying
from parlour.features.rooms.room import Rematch, Room, Seat, StoredResult, own_seat, unpack_room
from parlour.features.rooms.timekeeper import Timekeeper
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.ids import new_seed
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.workers import Workers
from parlour.store.store import Unavailable

log = logging.getLogger(__name__)
REMATCH_CHECK = 2000


def lobby_score(room: Room) -> int:
    """The lobby shows the highest: those with the least penalty, and of them the newest."""
    return room.created - room.lobby_penalty * DAY


def at_stake_index(game_id: str, player: str) -> str:
    """The player's running games that are rated or part of a tournament."""
    return f"at-stake:{game_id}:{player}"


def _note_rating_change(room_id: str, room: Room | None, effect: GameRated) -> Room | None:
    if room is None:
        return None
    at, seat = own_seat(room, effect.player)
    return room.with_seat(at, replace(seat, rating_change=effect.change))


class RoomKind(Kind[Room]):
    prefix = "room"
    type = Room
    catalogue = "rooms"

    def __init__(
        self, records: Records, accounts: Accounts, workers: Workers, timing: schedule.Timing
    ) -> None:
        self._accounts = accounts
        self._records, self._heartbeat = records, records.heartbeat
        self._workers, self._timing = workers, timing
        self.timekeeper = Timekeeper()
        self.rater = Rater()
        self.receivers = (
            Receiver(OpenRoom, lambda effect: [effect.room], self._open),
            Receiver(TakeSeat, lambda effect: [effect.room], self._take_seat),
            Receiver(GameRated, lambda effect: [effect.room], _note_rating_change),
        )

    decode = staticmethod(unpack_room)
    log_entry = staticmethod(entry_between)

    def is_routine(self, old: Room, new: Room) -> bool:
        return old.status == new.status == "playing" and old.began == new.began

    def keeps_due(self, old: Room, new: Room) -> bool:
        """Without a clock, a bot or an idle limit, only a room's first move can change it."""
        if new.clock or self._timing.keep_idle or not old.ply:
            return False
        for seat in new.seats:  # noqa: SIM110
            if seat and seat.bot:
                return False
        return True

    def prepare(self, old: Room | None, new: Room) -> Room:
        """The rules run on service time alone, so the calendar times are added here."""
        if new.status == "playing" and new.began is None:
            return replace(new, began=self._heartbeat.unix_now())
        if new.status == "over" and old and old.status != "over":
            return replace(new, ended=self._heartbeat.unix_now())
        return new

    def indexes(self, value: Room) -> dict[str, int]:
        over = value.status == "over"
        group, time = (
            ("finished", value.ended or value.created) if over else ("unfinished", value.created)
        )
        rows = {f"{group}:{seat.player}": time for _, seat in value.taken() if seat.is_person()}
        if value.status == "playing" and (value.rated or value.tournament):
            rows |= {at_stake_index(value.game, seat.player): time for _, seat in value.taken()}
        if value.invited:
            rows[f"invited:{value.invited.player}"] = value.created
        if value.listed and not over:
            rows[f"lobby:{value.status}"] = lobby_score(value)
        return rows | {self.catalogue: value.created}

    def effects(self, record_id: str, old: Room | None, new: Room) -> Iterator[Effect]:
        if old is None and new.invited and (host := new.seats[new.host]):
            yield ChallengeMade(new.invited.player, Challenge(record_id, host.player))
        if old and old.status == "playing" and new.status == "over":
            yield game_ended(record_id, new)
        if new.rematch and not new.rematch.announced:
            follows = (record_id,) if new.rated else ()
            yield OpenRoom(new.rematch.room, replace(offers.rematch_plan(new), follows=follows))

    def effects_of_deletion(self, record_id: str, old: Room) -> Iterator[GameEnded]:
        if old.status == "playing":
            aborted = StoredResult((), (0,) * len(old.seats), "aborted")
            ended = self._heartbeat.unix_now() if self._heartbeat.answering else None
            yield game_ended(record_id, replace(old, result=aborted, ended=ended))

    def effect_answered(self, value: Room, effect: Effect, *, accepted: bool) -> Room:
        if isinstance(effect, OpenRoom) and value.rematch == Rematch(effect.room, announced=False):
            return replace(value, rematch=Rematch(effect.room, True) if accepted else None)
        return value

    def join(self, room: Room, seat: Seat) -> Room | Awaitable[Room]:
        """A decision."""

        async def admit() -> Room:
            await blocks.require_welcome(self._accounts, room, seat)
            joined = seating.join(room, seat, self._heartbeat.now())
            if not room.rated:
                return joined
            return replace(joined, seats=await self.rater.rated_seats(joined.seats, room.game))

        # Only members block, so a room of guests needs no account read.
        has_member = seat.member or any(other.member for _, other in room.taken())
        is_new = room.status == "waiting" and not room.seats_of(seat.player)
        if is_new and (room.rated or has_member):
            return admit()
        return seating.join(room, seat, self._heartbeat.now())

    def _take_seat(self, room_id: str, room: Room | None, effect: TakeSeat) -> Any:
        return room and self.join(room, effect.seat)

    async def _open(self, room_id: str, found: Room | None, effect: OpenRoom) -> Room:
        if found:
            return found
        plan = replace(effect.plan, saved=replace(effect.plan.saved, seed=new_seed()))
        try:
            return (await self.set_up(plan))[0]
        except (Refusal, Unavailable):
            raise
        except Exception:
            log.exception("A room could not be opened", extra={"game": plan.saved.game})
            raise Refusal("game_failed", "The game could not be set up.") from None

    async def set_up(self, plan: seating.RoomPlan) -> tuple[Room, bytes]:
        """A new room, and the first entry of its log."""
        if plan.rated:
            plan = await self.rater.rated_plan(plan)
        saved, times = plan.saved, (self._heartbeat.now(), self._heartbeat.unix_now())
        work = (seating.open_room, plan, *times)
        return await replaying(self._workers, saved.game, len(saved.moves), *work)

    def due(self, record_id: str, value: Room, now: int) -> int:
        if value.rematch and not value.rematch.announced:
            return now + REMATCH_CHECK
        deadline = endings.deadline(value) if value.clock else None
        time = (
            deadline[0] if deadline else schedule.expiry_check(record_id, value, self._timing, now)
        )
        if value.offers and (lapse := offers.rematch_lapses(value)):
            time = min(time, lapse)
        turn = schedule.next_bot_turn(value)
        return min(time, turn[0]) if turn else time

    async def when_due(self, record_id: str, value: Room, now: int) -> None:
        record = self._records.get(self, record_id)

        def settle(room: Room | None) -> Room | None:
            if room is None or schedule.has_expired(room, self._timing, now):
                return None
            if room.rematch and not room.rematch.announced:
                return replace(room)  # A room of format 1 has no effect yet. Any commit sends it.
            lapse = offers.rematch_lapses(room)
            return replace(room, offers=()) if lapse and lapse <= now else room

        room = value if settle(value) is value else await record.change(settle)
        if room and (deadline := endings.deadline(room)) and deadline[0] <= now:
            room = await self._enforce(record, room, deadline[1], now)
        if room and (turn := schedule.next_bot_turn(room)) and turn[0] <= now:
            await play_for_bot(record, room, turn[1], self._workers.thinking, self._heartbeat.now)

    async def _enforce(
        self, record: CachedRecord[Room], room: Room, at: int, now: int
    ) -> Room | None:
        # Asked outside the decision, so that a move that is on its way doesn't wait for it.
        if (fair := await self.timekeeper.before_deadline(record, room, at)) is None:
            return record.value

        def decide(latest: Room | None) -> Room | None:
            # Offers and rivals' moves may have come meanwhile, and must not put the flag off.
            if not (latest and latest.clock and room.clock and fair.clock):
                return latest
            if latest.clock.seats[at] != room.clock.seats[at]:
                return latest
            if fair is not room:
                latest = replace(latest, clock=with_own(latest.clock, at, fair.clock.seats[at]))
            return endings.apply_deadline(latest, now, at)

        return await record.change(decide)

    def last_service_time(self, value: Room) -> int:
        return max(value.updated, value.resumed, value.paused_at or 0)

    def restored(self, value: Room, shift: int) -> Room:
        def later(time: int | None) -> int | None:
            return None if time is None else time + shift

        clock = value.clock and replace(
            value.clock,
            seats=tuple(replace(own, since=later(own.since)) for own in value.clock.seats),
        )
        return replace(
            value,
            seats=tuple(seat and replace(seat, moved=later(seat.moved)) for seat in value.seats),
            updated=value.updated + shift,
            resumed=value.resumed + shift,
            started=later(value.started),
            moved=later(value.moved),
            paused_at=later(value.paused_at),
            offers=tuple(replace(offer, since=later(offer.since)) for offer in value.offers),
            clock=clock,
        )
