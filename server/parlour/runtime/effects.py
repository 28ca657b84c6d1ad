"""An effect is how a change to one record changes another, exactly once."""

from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar, Generic, TypeVar

from parlour.runtime.loop_budget import meter
from parlour.runtime.stored import Stored, pack
from parlour.store.store import topic_of

OUTBOX = "outbox"


class Effect(Stored, frozen=True):
    """It carries all that its receivers need, since its sender may have changed by then."""

    name: ClassVar[str]
    """Stored with it, so it may never change."""

    def identity(self) -> str:
        """Tells it from others of its name. A receiver applies each identity once."""
        raise NotImplementedError


E = TypeVar("E", bound=Effect)
V = TypeVar("V", bound=Stored)


@dataclass(frozen=True)
class Receiver(Generic[E, V]):
    """What a kind of record does about one type of effect."""

    effect: type[E]
    ids: Callable[[E], Iterable[str]]
    """The records that it is for. Each gets a commit of its own."""
    apply: Callable[[str, V | None, E], V | Coroutine[Any, Any, V | None] | None]
    """A decision, from a record's id and value.

    A Refusal turns the effect down for good. After any other error it comes again.
    """


class Envelope(Stored, frozen=True):
    """One effect on its way to one record."""

    name: str
    effect: bytes
    sender: str
    sender_version: int
    """That of the commit which caused it, or 0 for a deletion."""
    receiver: str
    receipt: str
    delivered: int | None = None
    """When the receiver was known to have it."""
    cause: str = ""
    """The name of the budget that paid for the commit, if a request caused it."""

    def key(self) -> str:
        """It has the sender's topic, so that both can be stored in one commit."""
        return f"{OUTBOX}:{topic_of(self.sender)}/{_digest(self.receipt, self.receiver)}"


def envelope_for(effect: Effect, sender: str, version: int, receiver: str) -> Envelope:
    receipt = _digest(effect.name, effect.identity())
    cause = meter.payer.name if meter.payer else ""
    return Envelope(effect.name, pack(effect), sender, version, receiver, receipt, cause=cause)


def _digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:24]
