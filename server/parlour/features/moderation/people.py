from parlour.features.moderation.messages import PersonRow
from parlour.features.players.account import Account
from parlour.runtime.stored import Stored
from parlour.web.access import Identity


class Person(Stored, frozen=True):
    """Someone as they were named at the time."""

    player: str
    name: str
    member: str = ""

    def row(self) -> PersonRow:
        return PersonRow(self.player, self.name, self.member)


def sender(who: Identity) -> Person:
    return Person(who.player, who.name, who.member)


def holder(player: str, account: Account) -> Person:
    return Person(player, account.name(), account.member.username if account.member else "")
