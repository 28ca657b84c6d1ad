"""All times are Unix time, in milliseconds."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from parlour.features.chat.messages import ChatLine
from parlour.web.access import Access
from parlour.web.messages import Ok, Request

Deed = Literal[
    "hide_line",
    "silence",
    "lift_silence",
    "ban",
    "lift_ban",
    "close_report",
    "add_member",
    "import_roster",
    "new_link",
    "set_role",
    "rename_member",
    "remove_member",
    "set_site_name",
    "set_registration",
    "set_chat",
    "start_tournament",
    "hold_round",
    "release_round",
    "set_result",
    "remove_entrant",
    "readmit_entrant",
    "cancel_tournament",
    "unlist_tournament",
]
YEAR_IN_MINUTES = 525_600


class ReportRequest(Request, tag="report"):
    """A line by its `room` and `number`, or a `player`: a member, or someone in that `room`."""

    room: str | None = None
    number: int | None = None
    player: str | None = None
    reason: str = ""

    needs_store = True


class OrganiserRequest(Request):
    access = Access.ORGANISER
    needs_store = True


class HideLine(OrganiserRequest, tag="hide_line"):
    room: str
    number: int


class Silence(OrganiserRequest, tag="silence"):
    player: str
    minutes: Annotated[float, Meta(ge=0, le=YEAR_IN_MINUTES)]
    name: str = ""
    """By which to list a guest."""


class Ban(OrganiserRequest, tag="ban"):
    player: str
    lift: bool = False
    name: str = ""
    """By which to list a guest."""


class ListReports(OrganiserRequest, tag="reports"):
    closed: bool = False
    cursor: str | None = None


class CloseReport(OrganiserRequest, tag="close_report"):
    report: str


class ListActs(OrganiserRequest, tag="moderation_log"):
    cursor: str | None = None


class PersonRow(Struct, omit_defaults=True):
    player: str
    name: str
    member: str = ""


class ComplaintRow(Struct):
    by: PersonRow
    reason: str
    time: int


class ReportRow(Struct):
    report: str
    about: PersonRow
    banned: bool
    silenced_until: int
    room: str | None
    number: int | None
    """Of the reported line."""
    lines: list[ChatLine]
    """The chat around it, as it was when reported."""
    hidden: list[int]
    deleted: list[int]
    """The numbers of lines that went with their writer's account."""
    complaints: list[ComplaintRow]
    closed: int | None


class Reports(Ok):
    reports: list[ReportRow]
    open: int
    next: str | None


class OpenReports(Struct, tag="open_reports"):
    """For organisers, when the number changes. It may be lost, so `reports` has the last word."""

    open: int


class ActRow(Struct):
    time: int
    by: PersonRow | None
    """Null for the command line."""
    deed: Deed
    about: PersonRow | None
    room: str | None
    detail: str
    """The hidden text, the minutes, the role, the number of new members, a setting or a name."""


class Acts(Ok):
    acts: list[ActRow]
    next: str | None
