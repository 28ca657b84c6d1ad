"""All times are Unix time, in milliseconds."""

from msgspec import UNSET, Struct, UnsetType

from parlour.features.moderation.messages import OrganiserRequest
from parlour.features.site.settings import WhoChats
from parlour.formats.roster import RowNote
from parlour.phrase import Phrase
from parlour.web.access import Role
from parlour.web.http import Problem
from parlour.web.messages import Ok


class ListMembers(OrganiserRequest, tag="members"):
    search: str = ""
    """Part of a name or username. A page may then be short, or empty, and still have a `next`."""
    restricted: bool = False
    """Those who are banned or silenced, guests too."""
    cursor: str | None = None


class AddMember(OrganiserRequest, tag="add_member"):
    username: str
    name: str = ""
    role: Role = "member"


class NewLink(OrganiserRequest, tag="new_link"):
    """Earlier codes stop working. Sign-ins and the password stay."""

    username: str


class SetRole(OrganiserRequest, tag="set_role"):
    username: str
    role: Role


class RenameMember(OrganiserRequest, tag="rename_member"):
    username: str
    name: str
    """The shown name. If it is empty, the username is shown."""


class RemoveMember(OrganiserRequest, tag="remove_member"):
    username: str


class SetSite(OrganiserRequest, tag="set_site"):
    """What is left out stays as it is."""

    name: str | None = None
    registration: bool | None = None
    chat: WhoChats | None = None


class MemberRow(Struct):
    player: str
    name: str
    username: str | None
    role: Role | None
    """These two are null for a guest."""
    seen: int | None
    """To within an hour. Null unless they are signed in somewhere."""
    banned: bool
    silenced_until: int


class MemberList(Ok):
    members: list[MemberRow]
    count: int
    """Of all members."""
    next: str | None


class Card(Struct):
    username: str
    player: str | None
    """Null in a preview, for someone new."""
    code: str | None
    """Null in a preview, and for a member of a roster who has signed in before."""
    name: str
    new: bool
    by_name: bool = False
    """Taken for a member of an earlier roster by name alone, so perhaps a namesake."""
    notes: list[RowNote] | UnsetType = UNSET
    """On a roster's first card: the rows of the file that are left out or may be misread."""


class CardGiven(Ok):
    card: Card


class BadRow(Struct):
    row: int
    problem: Phrase


class RosterProblem(Problem):
    rows: list[BadRow] = []
    """The first of those that can't be used."""
