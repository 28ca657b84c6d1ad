"""A small kind of record, for tests of the runtime."""

import asyncio

from msgspec.structs import replace

from parlour.refusal import Refusal
from parlour.runtime.cached_record import Watcher
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.stored import Stored
from parlour.store.store import NEVER


class Gift(Effect, frozen=True):
    name = "gift"

    giver: str
    to: str
    amount: int

    def identity(self):
        return f"{self.giver} {self.amount}"


class Tally(Stored, frozen=True):
    total: int = 0
    due: int = NEVER
    calendar: int = NEVER
    gift: Gift | None = None
    answers: tuple[bool, ...] = ()


def add(amount):
    return lambda tally: replace(tally or Tally(), total=(tally.total if tally else 0) + amount)


def take_gift(name, tally, gift):
    if gift.amount < 0:
        raise Refusal("not_allowed", "That is no gift.")
    return add(gift.amount)(tally) if gift.amount else tally


class TallyKind(Kind[Tally]):
    prefix = "tally"
    type = Tally
    receivers = (Receiver(Gift, lambda gift: [gift.to], take_gift),)

    def __init__(self, records):
        self._records = records

    def log_entry(self, old, new):
        return b"%d" % new.total

    def indexes(self, value):
        return {"totals": value.total}

    def due(self, record_id, value, now):
        return value.due

    def calendar_due(self, value):
        return value.calendar

    async def when_due(self, record_id, value, now):
        await self._records.get(self, record_id).change(lambda old: Tally(old.total + 100))

    async def when_calendar_due(self, record_id, value, unix_now):
        if unix_now >= value.calendar:
            await self.when_due(record_id, value, unix_now)

    def effects(self, record_id, old, new):
        return [new.gift] if new.gift else []

    def effect_answered(self, value, effect, *, accepted):
        if value.gift != effect:
            return value
        return replace(value, gift=None, answers=(*value.answers, accepted))


class Log(Watcher):
    def __init__(self):
        self.changes, self.set_backs = [], 0

    def changed(self, record, old, *, ours):
        self.changes.append((record.value and record.value.total, ours))

    def went_back(self, record):
        self.set_backs += 1


async def stored(node, name, condition):
    """Waits until the store has a value that meets the condition."""
    async with asyncio.timeout(30):
        record = node.tally(name)
        while not ((value := await record.refresh()) and condition(value)):
            await asyncio.sleep(0.02)
    return value
