"""What accounts tell other records, and are told by them."""

from parlour.features.players.account import Challenge, Member
from parlour.runtime.effects import Effect


class UsernameGranted(Effect, frozen=True):
    """The account refuses it if it has become a member under another username meanwhile."""

    name = "username_granted"

    player: str
    member: Member

    def identity(self) -> str:
        return self.member.username


class ChallengeMade(Effect, frozen=True):
    name = "challenge_made"

    player: str
    challenge: Challenge

    def identity(self) -> str:
        return self.challenge.room


class GuestRegistered(Effect, frozen=True):
    name = "guest_registered"

    player: str

    def identity(self) -> str:
        return self.player


class BanChanged(Effect, frozen=True):
    """A player has been banned, or a member's ban lifted. The account says which holds now."""

    name = "ban_changed"

    player: str
    occasion: str
    is_member: bool

    def identity(self) -> str:
        return self.occasion


class AccountDeleted(Effect, frozen=True):
    name = "account_deleted"

    player: str
    username: str

    def identity(self) -> str:
        return self.player
