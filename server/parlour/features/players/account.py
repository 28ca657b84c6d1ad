"""What is kept about a player. A guest has an account only while banned or silenced.

All times are Unix time, in milliseconds.
"""

from collections.abc import Collection
from math import ceil

from msgspec.structs import replace

from parlour.refusal import Refusal
from parlour.runtime.stored import Stored
from parlour.web.access import Access, Identity, Role

HOUR = 3_600_000


class SignIn(Stored, frozen=True):
    digest: str
    created: int
    used: int
    """To within an hour."""
    device: str = ""
    by_code: bool = False


class SignInCode(Stored, frozen=True):
    digest: str
    expires: int


class Blocked(Stored, frozen=True):
    player: str
    name: str


class Challenge(Stored, frozen=True):
    """Its room says whether it still stands."""

    room: str
    challenger: str


class Member(Stored, frozen=True):
    username: str
    name: str
    role: Role
    joined: int
    password_hash: str = ""
    sign_ins: tuple[SignIn, ...] = ()
    codes: tuple[SignInCode, ...] = ()
    blocked: tuple[Blocked, ...] = ()
    challenges: tuple[Challenge, ...] = ()
    roster_name: str = ""
    """The name in the roster that made them, by which a second import knows them."""
    known_devices: tuple[str, ...] = ()
    """Digests of the keys of those that have signed in, kept after they sign out."""

    def sign_in(self, digest: str) -> SignIn | None:
        return next((one for one in self.sign_ins if one.digest == digest), None)

    def last_seen(self) -> int | None:
        return max((one.used for one in self.sign_ins), default=None)


class Account(Stored, frozen=True):
    member: Member | None = None
    deleted: bool = False
    """Kept, or the token that they registered with would work again as a guest's."""
    banned: bool = False
    silenced_until: int = 0
    guest_name: str = ""
    """For the organisers' list of those who are banned or silenced. A silence holds them to it."""
    dismissed: int = 0
    """When they were last banned, or a token of theirs was ended."""

    def name(self) -> str:
        return self.member.name if self.member else self.guest_name

    def blocks(self, player: str) -> bool:
        return any(one.player == player for one in self.member.blocked) if self.member else False


GUEST = Account()


def signed_out() -> Refusal:
    return Refusal("signed_out", "You have been signed out. Sign in again.")


def require_not_banned(account: Account) -> None:
    if account.banned:
        raise Refusal("banned", "An organiser has banned you from this site.")


def require_not_silenced(account: Account, now: int) -> None:
    if (left := account.silenced_until - now) > 0:
        raise Refusal(
            "not_allowed",
            "An organiser has silenced you. You can write again in "
            "{minutes, plural, one {# minute} other {# minutes}}.",
            minutes=ceil(left / 60_000),
        )


def is_dismissal(old: Account, new: Account) -> bool:
    """Whether this change closes any of their sockets."""
    before, after = (
        {s.digest for s in a.member.sign_ins} if a.member else set() for a in (old, new)
    )
    return (new.banned and not old.banned) or not before <= after


def identity_of(account: Account, claim: Identity) -> Identity:
    """`claim` is who the token's holder would be as a guest."""
    if member := account.member:
        is_proved = member.sign_in(claim.digest) is not None
    else:
        is_proved = claim.digest.startswith(claim.player) and not account.deleted
    if not is_proved:
        raise signed_out()
    require_not_banned(account)
    if member is None:
        # A guest gives a name with each hello and upload, which would be a way to keep talking.
        return replace(claim, name=account.guest_name) if account.silenced_until else claim
    access = Access.ORGANISER if member.role == "organiser" else Access.MEMBER
    return replace(claim, name=member.name, access=access, member=member.username, role=member.role)


def admit(account: Account, member: Member) -> Account:
    """Doing it again changes nothing."""
    if account.deleted:
        raise signed_out()
    if account.member is None:
        return replace(account, member=member, guest_name="")
    if account.member.username != member.username:
        raise already_a_member()
    return account


def already_a_member() -> Refusal:
    return Refusal("not_allowed", "You are a member already.")


def touch(member: Member, digests: Collection[str], now: int) -> Member:
    """Notes that those sign-ins are in use."""
    sign_ins = tuple(
        replace(one, used=now) if one.digest in digests and one.used < now - HOUR else one
        for one in member.sign_ins
    )
    return member if sign_ins == member.sign_ins else replace(member, sign_ins=sign_ins)
