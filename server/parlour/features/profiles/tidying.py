"""Goes through what names a player after they register, are banned or delete their account.

It is due work with a stored place, so any node goes on with it, and any step may be done twice.
"""

import logging
from contextlib import suppress

from msgspec.structs import replace

from parlour.features.chat import lines
from parlour.features.chat.feature import Chat
from parlour.features.players.account import Account, Member
from parlour.features.players.effects import AccountDeleted, BanChanged, GuestRegistered
from parlour.features.players.kind import Accounts
from parlour.features.rooms import endings
from parlour.features.rooms.live import LiveRooms
from parlour.features.rooms.room import Room, Seat
from parlour.refusal import Refusal
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.store.store import Row, id_of
from parlour.user_text import ANONYMOUS

log = logging.getLogger(__name__)
INDEXES = ("unfinished", "invited", "finished", "blocked", "chatted")
"""In this order, since a game that is ended here moves from the unfinished to the finished."""
AT_ONCE = 20
AGAIN_AFTER = 6000
"""By then every socket of someone who was put out has closed, and can add nothing more."""


class Place(Stored, frozen=True):
    cause: str
    index: int = 0
    after: tuple[int, str] | None = None
    again_at: int = 0
    """When the second pass begins, in service time. 0 during the first."""


class Tidying(Kind[Place]):
    prefix = "tidying"
    type = Place

    def __init__(self, records: Records, accounts: Accounts, rooms: LiveRooms, chat: Chat) -> None:
        self._records, self._accounts, self._rooms, self._chat = records, accounts, rooms, chat
        self.receivers = (
            Receiver(GuestRegistered, lambda effect: [effect.player], _start),
            Receiver(BanChanged, lambda effect: [effect.player], _start),
            Receiver(AccountDeleted, lambda effect: [effect.player], _start),
        )

    def due(self, record_id: str, value: Place, now: int) -> int:
        return value.again_at

    def restored(self, value: Place, shift: int) -> Place:
        return replace(value, again_at=value.again_at and value.again_at + shift)

    async def when_due(self, record_id: str, value: Place, now: int) -> None:
        account, index = await self._accounts.read(record_id), INDEXES[value.index]
        if index == "chatted" and not await self._chat.index.catch_up():
            return
        after = Row(*value.after) if value.after else None
        rows = await self._records.store.page(f"{index}:{record_id}", AT_ONCE, after)
        tidy = self._tidy_blocks if index == "blocked" else self._tidy_room
        for row in rows:
            try:
                await tidy(id_of(row.key), record_id, account, now)
            except Refusal as refusal:
                # Without the room's id, which would let a reader of the log into it.
                log.warning(
                    "A name stays in a record. %s", refusal.message, extra={"player": record_id}
                )
        following: Place | None = None
        if rows:
            following = replace(value, after=(rows[-1].score, rows[-1].key))
        elif value.index + 1 < len(INDEXES):
            following = replace(value, index=value.index + 1, after=None)
        elif (account.banned or account.deleted) and not value.again_at:
            following = Place(value.cause, again_at=now + AGAIN_AFTER)
        record = self._records.get(self, record_id)
        await record.change(lambda latest: following if latest == value else latest)

    async def _tidy_blocks(self, blocker: str, player: str, account: Account, now: int) -> None:
        def unblock(member: Member) -> Member:
            others = tuple(one for one in member.blocked if one.player != player)
            return replace(member, blocked=others)

        if account.deleted:
            await self._accounts.change_member(blocker, unblock)

    async def _tidy_room(self, room_id: str, player: str, account: Account, now: int) -> None:
        if account.deleted:
            await self._chat.change(room_id, lambda chat: lines.delete_all_of(chat, player))
        await self._rooms.get(room_id).change(
            lambda room: room and _tidied(room, player, account, now)
        )


def _start(player: str, old: Place | None, effect: Effect) -> Place:
    return Place(f"{effect.name} {effect.identity()}")


def _tidied(room: Room, player: str, account: Account, now: int) -> Room | None:
    is_invited = room.invited is not None and room.invited.player == player
    if not (is_invited or room.seats_of(player)):
        return room
    has_company = any(seat.is_person() and seat.player != player for _, seat in room.taken())
    if account.deleted and not has_company:
        return None
    # A ban may be lifted, so it leaves a running game to the clock or the opponent's claim.
    if account.deleted or (account.banned and room.status == "waiting"):
        room = _without(room, player, now)

    def label(seat: Seat | None) -> Seat | None:
        if seat is None or seat.player != player:
            return seat
        if account.deleted:
            return replace(seat, name=ANONYMOUS, member="", bot_account=False)
        return replace(seat, member=account.member.username) if account.member else seat

    seats = room.seats if room.local else tuple(map(label, room.seats))
    invited = label(room.invited)
    is_same = (seats, invited) == (room.seats, room.invited)
    return room if is_same else replace(room, seats=seats, invited=invited)


def _without(room: Room, player: str, now: int) -> Room:
    """Declines a challenge, aborts their game if they still may, and otherwise resigns it."""
    with suppress(Refusal):
        return endings.decline_challenge(room, player, now)
    with suppress(Refusal):
        return endings.abort(room, player, now)
    with suppress(Refusal):
        return endings.resign(room, player, None, now)
    return room
