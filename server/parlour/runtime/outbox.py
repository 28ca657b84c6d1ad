"""Delivers effects, which wait in envelopes that were stored with the commit that caused them.

Any node delivers an envelope until its receiver has committed. That commit stores a receipt, and
the store refuses a second commit with the same one, however late it comes.
"""

import logging
from inspect import iscoroutine
from typing import Any

from msgspec.structs import replace

from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.asker import CAUSE
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.effects import OUTBOX, Effect, Envelope, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import unpack, unreadable
from parlour.store.store import ABSENT, Unavailable, Write

log = logging.getLogger(__name__)
KEPT_AFTER_DELIVERY = 3_600_000
"""A backup may read a receiver just before an effect reaches it. It then needs the envelope."""
WORTH_RETRYING = ("newer_format", "unknown_game", "unavailable")
"""Refusals after which another node, or this one later, may do better."""


class Outbox(Kind[Envelope]):
    prefix = catalogue = OUTBOX
    type = Envelope

    def __init__(self, records: Records) -> None:
        self._records = records

    def due(self, record_id: str, value: Envelope, now: int) -> int:
        return 0 if value.delivered is None else value.delivered + KEPT_AFTER_DELIVERY

    def restored(self, value: Envelope, shift: int) -> Envelope:
        return replace(value, delivered=None)

    async def when_due(self, record_id: str, value: Envelope, now: int) -> None:
        # Also just before it is deleted, in case a failover has lost the receiver's commit.
        await self.deliver(value)
        delivered = value.delivered or now

        def decide(latest: Envelope | None) -> Envelope | None:
            if latest is None or delivered + KEPT_AFTER_DELIVERY <= now:
                return None
            return replace(latest, delivered=now) if latest.delivered is None else latest

        await self._records.get(self, record_id).change(decide)

    async def deliver(self, envelope: Envelope) -> None:
        record = self._records.find(envelope.receiver)
        receivers = record.kind.receivers if record else ()
        receiver = next((one for one in receivers if one.effect.name == envelope.name), None)
        if record is None or receiver is None:
            raise unreadable(f"nothing here receives {envelope.name}")
        effect, refusal_receipt = unpack(envelope.effect, receiver.effect), f"!{envelope.receipt}"
        try:
            await self._apply(record, receiver, effect, envelope)
        except Refusal as refusal:
            if refusal.code in WORTH_RETRYING:
                raise
            log.warning("An effect was refused. %s", refusal.message, extra={"key": record.key})
            await self._store_refusal(record, envelope.receipt, refusal_receipt)
        accepted = not await self._records.store.has_receipt(record.key, refusal_receipt)
        if sender := self._records.find(envelope.sender):
            answered = sender.kind.effect_answered
            await sender.change(lambda value: value and answered(value, effect, accepted=accepted))

    async def _store_refusal(self, record: CachedRecord[Any], receipt: str, mark: str) -> None:
        """So that every later delivery gets the same answer."""
        unchanged = None if record.stamp else ABSENT
        marking = Write(record.key, record.stamp, unchanged, receipt=mark)
        write = Write(record.key, record.stamp, unchanged, receipt=receipt, alongside=[marking])
        if not await self._records.reschedules.ask(write):
            raise Unavailable("the receiver has changed meanwhile")

    async def _apply(
        self,
        record: CachedRecord[Any],
        receiver: Receiver[Any, Any],
        effect: Effect,
        envelope: Envelope,
    ) -> None:
        async def decide(value: Any) -> Any:
            if await self._records.store.has_receipt(record.key, envelope.receipt):
                return value
            CAUSE.set(envelope.cause or envelope.sender)  # A decision has a task of its own.
            new: Any = receiver.apply(record.id, value, effect)
            new = await new if iscoroutine(new) else new
            if value is None and new is None:
                raise TechnicalRefusal("not_allowed", "The record that it is for is not there.")
            # Commit a copy even if nothing changed, so that the receipt is stored.
            return replace(new) if new is value else new

        await record.refresh()  # Or the effect would first be applied to an empty guess.
        await record.change(decide, receipt=envelope.receipt)
