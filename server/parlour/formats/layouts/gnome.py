"""GNOME Mahjongg's `.map`: markup that places rows and blocks of whole tiles, for several maps."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from parlour.formats.layouts.draft import BadFile, Draft
from parlour.games.mahjong.shape import BadLayout, check_count

ROOT = re.compile(r"<mahjongg[\s>/]", re.IGNORECASE)
# GNOME's parser skips these wherever they stand, where XML's would object.
SKIPPED = re.compile(r"<!--.*?(?:-->|\Z)|<\?[^>]*>?|<!doctype[^>]*>?", re.DOTALL | re.IGNORECASE)
BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#[0-9]{1,7}|#x[0-9a-fA-F]{1,6});)")
NUMBER = re.compile(r"[+-]?(?:[0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)")

EXTENTS = {
    "tile": ("x", "x", "y", "y"),
    "row": ("left", "right", "y", "y"),
    "column": ("x", "x", "top", "bottom"),
    "block": ("left", "right", "top", "bottom"),
}
"""By element, the attributes for its first and last x, and its first and last y."""

Block = tuple[range, range, int]


def read(text: str) -> Iterator[Draft]:
    for element in _parse(text).iter("map"):
        name = element.get("name", "")
        try:
            blocks = list(_blocks(element))
            # One short element can ask for any number of tiles.
            check_count(sum(len(xs) * len(ys) for xs, ys, _ in blocks))
        except BadLayout as fault:
            yield Draft(name, [], fault.phrase)
        else:
            yield Draft(name, [(x, y, z) for xs, ys, z in blocks if xs for y in ys for x in xs])


def _parse(text: str) -> ElementTree.Element:
    if "<!entity" in text.lower():
        raise BadFile("The file declares XML entities, which are not expanded.")
    text = SKIPPED.sub(lambda skipped: "\n" * skipped[0].count("\n"), text)
    try:
        # There may be several roots. Inside ours, nothing can declare an entity either.
        root = ElementTree.fromstring(f"<file>{BARE_AMPERSAND.sub('&amp;', text)}</file>")
    except ElementTree.ParseError as error:
        raise BadFile(
            "The GNOME map file is broken at line {line}: {detail}.",
            line=error.position[0],
            detail=ErrorString(error.code),
        ) from None
    for element in root.iter():
        element.tag = element.tag.lower()
        element.attrib = {name.lower(): value for name, value in element.attrib.items()}
    return root


def _blocks(layout: ElementTree.Element) -> Iterator[Block]:
    unread = [(element, 0) for element in layout]
    while unread:
        element, z = unread.pop()
        if "z" in element.attrib:
            z = _number(element, "z", parts=1)
        if element.tag in EXTENTS:
            left, right, top, bottom = (_number(element, name) for name in EXTENTS[element.tag])
            yield range(left, right + 1, 2), range(top, bottom + 1, 2), z
        elif element.tag == "layer":
            unread += [(child, z) for child in element]


def _number(element: ElementTree.Element, name: str, parts: int = 2) -> int:
    """An attribute in halves, or with `parts=1` whole."""
    text = element.get(name, "0").strip()
    if not NUMBER.fullmatch(text) or not (float(text) * parts).is_integer():
        raise BadLayout(
            "The layout has {text} for {attribute} in a {element}, not a whole number."
            if parts == 1
            else "The layout has {text} for {attribute} in a {element}, "
            "not a number like 3 or 3.5.",
            text=repr(text[:20]),
            attribute=name,
            element=f"<{element.tag[:20]}>",
        )
    return int(float(text) * parts)
