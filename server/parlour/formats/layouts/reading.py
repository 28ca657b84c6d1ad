"""From a file's bytes to layouts that can be dealt."""

from itertools import islice
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from parlour.formats.layouts import gnome, kmahjongg, kyodai
from parlour.formats.layouts.draft import BadFile, Draft
from parlour.formats.text import decode_text, label
from parlour.games.mahjong.dealing import check_clearable
from parlour.games.mahjong.layouts import LAYOUTS
from parlour.games.mahjong.shape import BadLayout, Place, Shape, check_count, check_places
from parlour.phrase import joined, phrase
from parlour.refusal import Refusal

MAX_BYTES = 2**20
MAX_LAYOUTS = 100


class Layout(Struct, frozen=True):
    name: str
    tiles: tuple[Place, ...]


class SkippedLayout(Struct, frozen=True):
    index: int
    message: str
    key: str | None
    params: dict[str, Any]
    """As in a Phrase."""


class Layouts(Struct, frozen=True):
    layouts: list[Layout]
    skipped: list[SkippedLayout]


def built_in_layouts() -> Layouts:
    return Layouts([Layout(name, Shape(tiles).places) for name, tiles in LAYOUTS.items()], [])


def read_layouts(data: bytes, default_name: str = "") -> Layouts:
    """Raises Refusal unless at least one layout can be played."""
    if len(data) > MAX_BYTES:
        raise Refusal("bad_layout", "A layout file may be at most 1 MiB.")
    try:
        drafts = _drafts(decode_text(data, "bad_layout"))
    except BadFile as fault:
        raise Refusal.saying("bad_layout", fault.phrase) from None
    layouts, faults = [], {}
    for index, draft in enumerate(drafts):
        name = label(draft.name) or label(default_name)
        try:
            layouts.append(Layout(name or "Untitled", _checked(draft)))
        except BadLayout as fault:
            named = phrase("“{name}” can't be played. {why}", name=name, why=fault.phrase)
            faults[index] = named if name else fault.phrase
    if not layouts:
        raise Refusal.saying("bad_layout", joined(list(faults.values())[:3]))
    return Layouts(layouts, [SkippedLayout(index, *astuple(why)) for index, why in faults.items()])


def _drafts(text: str) -> list[Draft]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if not lines:
        raise BadFile("The file is empty.")
    if header := kmahjongg.HEADER.fullmatch(lines[0]):
        return [kmahjongg.read(header[1], lines[1:])]
    if header := kyodai.HEADER.fullmatch(lines[0]):
        return [kyodai.read(header[1], lines[1:])]
    if not gnome.ROOT.search(text):
        raise BadFile("This is no KMahjongg .layout, Kyodai .lay or GNOME .map file.")
    drafts = list(islice(gnome.read(text), MAX_LAYOUTS + 1))
    if not drafts:
        raise BadFile("The GNOME map file has no <map> in it.")
    if len(drafts) > MAX_LAYOUTS:
        raise BadFile("The file has more than {most} maps, which is the limit.", most=MAX_LAYOUTS)
    return drafts


def _checked(draft: Draft) -> tuple[Place, ...]:
    if draft.fault:
        raise BadLayout.saying(draft.fault)
    check_count(len(draft.places))
    left, top, bottom = map(min, zip(*draft.places, strict=True))
    places = [(x - left, y - top, z - bottom) for x, y, z in draft.places]
    check_places(places)
    shape = Shape(places)
    check_clearable(shape)
    return shape.places
