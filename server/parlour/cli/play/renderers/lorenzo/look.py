"""`look`: any card, leader, space or family in full."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from parlour.cli.play.renderer import Scene
from parlour.cli.play.renderers.lorenzo.board import COLOURS, families, hanging, occupants, threat
from parlour.cli.play.renderers.lorenzo.names import cards_by_floor, find_space, named
from parlour.cli.play.renderers.lorenzo.words import (
    effects_text,
    leader_text,
    source_name,
    tile_text,
    words,
)
from parlour.games import IllegalMove
from parlour.games.lorenzo.box.board import FAITH_POINTS, SPACES
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.effects import KINDS
from parlour.games.lorenzo.state import Source
from parlour.games.lorenzo.view import View

MOST_FOUND = 6


def _sheet(source: Source) -> RenderableType:
    if isinstance(source, int):
        card = CARDS[source]
        style, kind = COLOURS[card.kind], f"{card.kind} of period {card.period}"
        first = f"Cost: {words().costs[source]}"
    else:
        style, kind, first = "", "leader", f"Needs: {words().needs[source]}."
    title = Text.assemble((source_name(source), f"bold {style}"), f", a {kind}")
    return Group(title, hanging((" ", line) for line in (first, *words().effects[str(source)])))


def _holdings(scene: Scene[View], seat: int) -> Iterator[tuple[str, str]]:
    family = scene.view.families[seat]
    if family.tile:
        yield "Bonus tile", tile_text(family.tile)
    for kind in KINDS:
        cards = [card for card in family.cards if CARDS[card].kind == kind]
        for at, card in enumerate(cards):
            lasting = words().effects[str(card)][bool(CARDS[card].immediate) :]
            yield (
                "" if at else words().headings[kind],
                " ".join([f"{source_name(card)}.", *lasting]),
            )
    for leader in family.leaders:
        acts_as = family.copy[1] if family.copy and family.copy[0] == leader else leader
        used = " Used in this round." * (leader in family.used)
        yield "Leader", f"{source_name(leader)}. {effects_text(acts_as)}{used}"
    if seat == scene.seat:
        yield from (("In hand", leader_text(leader)) for leader in scene.view.hand)
    elif family.in_hand:
        yield "In hand", f"{family.in_hand} of their leaders."
    yield from (("Excommunicated", effects_text(tile)) for tile in family.excommunications)


def _space(scene: Scene[View], space: str) -> RenderableType:
    there, card = occupants(scene, space), cards_by_floor(scene.view).get(space)
    facts = [f"{words().spaces[space]}. It takes a value of {SPACES[space].minimum}."]
    facts += [effects_text(space), there and f"There now: {there}."]
    return Group(Text(" ".join(filter(None, facts))), *([_sheet(card)] if card else []))


def _church(view: View) -> RenderableType:
    points = " ".join(map(str, FAITH_POINTS[1:]))
    lines = [threat(view, period) for period in range(len(view.threats))]
    return Text("\n".join([*lines, f"Victory points for 1 faith and up: {points}."]))


def look(scene: Scene[View], text: str) -> RenderableType:
    seats = named(text, dict(enumerate(scene.names)))
    if text in ("", "me", "hand"):
        seats = list(range(len(scene.names))) if scene.seat is None else [scene.seat]
    sources: list[Source] = [*CARDS, *LEADERS]
    names = {source: source_name(source) for source in sources}
    found = [one for one in names if str(one).lower() == text] or named(text, names)
    shown: list[RenderableType] = [
        Group(families(scene, [at]), hanging(_holdings(scene, at))) for at in seats
    ]
    if text == "church":  # There is a card of that name too.
        shown.append(_church(scene.view))
    space = find_space(scene.view, text)
    if space and (not found or text in SPACES):
        return Group(*shown, _space(scene, space))
    if len(found) > MOST_FOUND and not shown:
        raise IllegalMove(f"Which one? {', '.join(names[one] for one in found)}.")
    if not found and not shown:
        raise IllegalMove("No card, leader, space or player has that name. Or try look church.")
    return Group(*shown, *map(_sheet, found[:MOST_FOUND]))
