"""Who sent a request, and whether they may."""

from enum import IntEnum
from typing import Literal, Protocol, runtime_checkable

from msgspec import Struct
from starlette.requests import Request

from parlour.refusal import Refusal

Role = Literal["member", "organiser", "bot"]


class Access(IntEnum):
    """Each may do all that those before it may."""

    ANYONE = 0
    """All that a guest has on a closed site."""
    PLAYER = 1
    MEMBER = 2
    ORGANISER = 3


class Identity(Struct, frozen=True, gc=False):
    player: str = ""
    name: str = ""
    access: Access = Access.ANYONE
    digest: str = ""
    """Of the token that proved it."""
    member: str = ""
    """A username."""
    role: Role | None = None

    def require(self, needed: Access) -> None:
        if needed <= self.access:
            return
        if self.access == Access.ANYONE:
            raise Refusal("members_only", "This site is for its members. Sign in first.")
        if needed == Access.MEMBER:
            raise Refusal("members_only", "Only members can do that. Sign in or register first.")
        raise Refusal("not_allowed", "Only an organiser can do that.")


NOBODY = Identity()


@runtime_checkable
class Authenticator(Protocol):
    """One feature is this."""

    def token_in(self, request: Request) -> str | None: ...

    async def identify(self, token: str | None) -> Identity:
        """For HTTP. Raises Refusal if the token has been ended, or its player banned."""
