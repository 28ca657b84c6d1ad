from msgspec import Struct

from parlour.features.site.settings import SiteFrame
from parlour.web.access import Access, Role
from parlour.web.messages import Answer, Ok, Request


class Hello(Request, tag="hello"):
    token: str | None = None
    name: str | None = None
    """A member's is the one in their account."""

    needs_hello = False
    access = Access.ANYONE


class Rename(Request, tag="rename"):
    """The name for the seats that this socket takes, and the lines it writes, from now on.

    A member's is stored, and holds for all their sockets.
    """

    name: str


class Ping(Request, tag="ping"):
    pass


class Membership(Struct, frozen=True):
    username: str
    role: Role
    name: str
    has_password: bool
    by_code: bool
    """This token came from a code, so `set_password` needs no `old`."""


class Welcome(Answer, tag="welcome"):
    player: str
    token: str
    protocol: int
    now: int
    site: SiteFrame
    member: Membership | None = None


class MembershipChanged(Struct, tag="member"):
    """This socket's player has registered, or has a new name, role or password."""

    member: Membership


class Pong(Ok):
    now: int
    """Service time, in milliseconds."""
