"""What all features' requests and answers have in common."""

from typing import Any, ClassVar

from msgspec import Struct

from parlour.refusal import Code
from parlour.web.access import Access


class Request(Struct, kw_only=True, gc=False):
    id: int | None = None

    access: ClassVar[Access] = Access.PLAYER
    needs_hello: ClassVar[bool] = True
    needs_store: ClassVar[bool] = False
    """If so, it is refused at once when a request ahead of it finds the store away."""
    holds_up_others: ClassVar[bool] = True
    """False for a slow one that changes nothing."""


class Answer(Struct, kw_only=True, omit_defaults=True):
    id: int | None = None


class Ok(Answer, tag="ok"):
    """A feature's own answers derive from this, and have its tag."""


class Error(Answer, tag="error"):
    code: Code
    message: str
    retry_after: float | None = None
    """Seconds to wait, with `rate_limited`."""
    key: str | None = None
    params: dict[str, Any] = {}
    """As in a Phrase."""
