from typing import Literal

from msgspec import Struct

from parlour.runtime.kind import Kind
from parlour.runtime.stored import Stored

WhoChats = Literal["everyone", "members", "nobody"]


class Admission(Struct, frozen=True):
    """Set by the host, with `--access`."""

    members_only: bool = False


class SiteSettings(Stored, frozen=True):
    """Set by organisers."""

    name: str = ""
    registration: bool = True
    chat: WhoChats = "everyone"


class SiteKind(Kind[SiteSettings]):
    prefix = "site"
    type = SiteSettings


class SiteFrame(Struct, tag="site"):
    """In `welcome`, and again after each change."""

    name: str
    """Empty unless an organiser has given one."""
    members_only: bool
    registration: bool
    chat: WhoChats
