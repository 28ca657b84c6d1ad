"""How ratings are stored and indexed, and how they follow games and accounts."""

import asyncio
from collections.abc import Iterator
from zlib import crc32

from msgspec.structs import replace

from parlour.features.players.account import HOUR
from parlour.features.players.effects import AccountDeleted, BanChanged
from parlour.features.players.kind import Accounts
from parlour.features.ratings.card import HistoryEntry, RatingCard, count_game
from parlour.features.rooms.effects import GameEnded, GameRated, game_ended
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.room import RatingChange, Room
from parlour.runtime.asker import take_turn
from parlour.runtime.effects import Effect, Receiver, envelope_for
from parlour.runtime.kind import Kind
from parlour.runtime.outbox import Outbox
from parlour.runtime.records import Records
from parlour.runtime.stored import pack, unpack
from parlour.runtime.tasks import gather
from parlour.store.store import NEVER, RANKED

TIE_BREAKS = 2**16
READ_AT_ONCE = 500


def leaderboard_index(game: str) -> str:
    return f"{RANKED}ratings:{game}"


class RatingCards(Kind[RatingCard]):
    prefix = "ratings"
    type = RatingCard

    def __init__(self, records: Records, accounts: Accounts) -> None:
        self._records, self._accounts = records, accounts
        self.receivers = (
            Receiver(GameEnded, _rated_players, self._count),
            Receiver(
                BanChanged, lambda ban: [ban.player] if ban.is_member else [], self._follow_account
            ),
            Receiver(AccountDeleted, lambda effect: [effect.player], self._follow_account),
        )

    async def read(self, player: str) -> RatingCard:
        return await self._records.get(self, player).refresh() or RatingCard(player)

    async def history(self, player: str) -> list[HistoryEntry]:
        _, entries = await self._records.get(self, player).history()
        history: list[HistoryEntry] = []
        for start in range(0, len(entries), READ_AT_ONCE):  # A bot may have played very many.
            await asyncio.sleep(0)
            await take_turn()
            history += [unpack(one, HistoryEntry) for one in entries[start : start + READ_AT_ONCE]]
        return history

    async def catch_up(self, room_id: str, room: Room) -> None:
        """Counts a finished game now, instead of when its effect comes due."""
        end = game_ended(room_id, room)
        waiting = {seat.player for seat in end.seats if not seat.rating_change}
        sender, outbox = f"{RoomKind.prefix}:{room_id}", Outbox(self._records)
        await gather(
            outbox.deliver(envelope_for(end, sender, 0, self.key(player)))
            for player in waiting.intersection(_rated_players(end))
        )

    async def _count(self, player: str, old: RatingCard | None, end: GameEnded) -> RatingCard:
        card = await self._follow_account(player, old, end)
        return card if card.deleted else count_game(card, end)

    async def _follow_account(self, player: str, old: RatingCard | None, _: Effect) -> RatingCard:
        """It reads the account, since a ban and its lifting may be delivered in either order."""
        account = await self._accounts.read(player)
        if account.deleted:
            return RatingCard(player, deleted=self._records.heartbeat.unix_now())
        return replace(old or RatingCard(player), hidden=account.banned)

    def calendar_due(self, value: RatingCard) -> int:
        """An emptied card stays a while, so that a result that was being counted conflicts."""
        return value.deleted + HOUR if value.deleted else NEVER

    async def when_calendar_due(self, record_id: str, value: RatingCard, unix_now: int) -> None:
        await self._records.get(self, record_id).change(
            lambda card: None if card and card.deleted else card
        )

    def indexes(self, value: RatingCard) -> dict[str, int]:
        # Thousands may have one rating after a first game, and ranking equal scores is slow.
        tie_break = crc32(value.player.encode()) % TIE_BREAKS
        return {
            leaderboard_index(game): round(own.rating * 100) * TIE_BREAKS + tie_break
            for game, own in value.ratings.items()
            if not value.hidden
        }

    def log_entry(self, old: RatingCard | None, new: RatingCard) -> bytes:
        return pack(entry) if (entry := _counted(old, new)) else b""

    def first_log_entry(self, new: RatingCard) -> bytes:
        return self.log_entry(None, new)

    def effects(self, record_id: str, old: RatingCard | None, new: RatingCard) -> Iterator[Effect]:
        if entry := _counted(old, new):
            change = RatingChange(entry.before, entry.after.rating, entry.after.deviation)
            yield GameRated(entry.room, record_id, change)


def _rated_players(end: GameEnded) -> list[str]:
    return [seat.player for seat in end.seats if seat.rating] if end.placings else []


def _counted(old: RatingCard | None, new: RatingCard) -> HistoryEntry | None:
    return None if old and old.latest == new.latest else new.latest
