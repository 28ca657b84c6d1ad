"""All times are Unix time, in milliseconds."""

from msgspec import Struct

from parlour.web.access import Access
from parlour.web.messages import Ok, Request


class MemberRequest(Request):
    access = Access.MEMBER
    needs_store = True


class Register(Request, tag="register"):
    username: str
    password: str
    device: str = ""
    """How this sign-in is named in the member's list of them."""
    device_key: str = ""
    """As in `sign_in`."""

    needs_store = True


class SignInRequest(Request, tag="sign_in"):
    """With `username` and `password`, or with `code`."""

    username: str | None = None
    password: str | None = None
    code: str | None = None
    device: str = ""
    device_key: str = ""
    """A random secret that the device keeps. Once it has signed in, nobody can use up its tries."""

    access = Access.ANYONE
    needs_hello = False
    needs_store = True


class SignedIn(Ok):
    token: str


class SignOut(MemberRequest, tag="sign_out"):
    everywhere: bool = False
    sign_in: str | None = None
    """The `id` of another sign-in, to end in place of this one."""


class SetPassword(MemberRequest, tag="set_password"):
    password: str
    old: str | None = None


class DeleteAccount(MemberRequest, tag="delete_account"):
    password: str | None = None
    """Needed unless this token came from a code."""


class Block(MemberRequest, tag="block"):
    player: str
    name: str = ""
    """By which to list a guest."""
    lift: bool = False


class MyAccount(MemberRequest, tag="my_account"):
    pass


class SignInRow(Struct):
    id: str
    device: str
    created: int
    used: int
    """To within an hour."""
    current: bool


class BlockedRow(Struct):
    player: str
    name: str


class AccountDetails(Ok):
    joined: int
    sign_ins: list[SignInRow]
    blocked: list[BlockedRow]
