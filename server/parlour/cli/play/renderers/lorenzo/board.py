"""The table in 80 columns: the towers, the town and the families."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, astuple
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from parlour.cli.play.renderer import Scene
from parlour.cli.play.renderers.lorenzo.names import CODES, cards_by_floor
from parlour.cli.play.renderers.lorenzo.words import effects_text, short, source_name, words
from parlour.games.lorenzo.box.board import FAITH_NEEDED, FLOORS, ROUNDS, TOWN, Space
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.effects import KINDS, Kind
from parlour.games.lorenzo.state import MEMBERS
from parlour.games.lorenzo.view import Final, View

COLOURS = dict(zip(KINDS, ("green", "dodger_blue2", "dark_goldenrod", "magenta"), strict=True))
GOODS = ("wood", "stone", "coins", "serv.", "milit.", "faith", "VP")
NAME_WIDTH = 14


def hanging(rows: Iterable[tuple[Text | str, Text | str]]) -> Table:
    """Each text wraps beside its label."""
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True, style="bold")
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def _status(scene: Scene[View]) -> Iterator[Text]:
    view = scene.view
    order, following = (
        ", ".join(scene.names[at] for at in seats) for seats in (view.order, view.next_order)
    )
    if view.round:
        dice = ", ".join(f"{name} {die}" for name, die in zip(MEMBERS, view.dice, strict=False))
        yield Text.assemble((f"Round {view.round} of {ROUNDS}.", "bold"), f" Dice: {dice}.")
    yield Text(f"Order: {order}." + f" Next round: {following}." * (following != order))


def threat(view: View, period: int) -> str:
    """`period` is from 0."""
    needed, penalty = FAITH_NEEDED[period], effects_text(view.threats[period])
    return f"After round {2 * period + 2}, have {needed} faith points, or: {penalty}"


def occupants(scene: Scene[View], space: str) -> str:
    there = [placed for placed in scene.view.placements if placed.space == space]
    return ", ".join(f"{scene.names[placed.seat]} ({placed.member})" for placed in there)


def _label(scene: Scene[View], space: Space) -> Text:
    is_open = any(move.split()[1:2] == [space.id] for move in scene.legal)
    return Text.assemble(("* " if is_open else "  ", "bold yellow"), (CODES[space.id], "bold"))


def _rows() -> Table:
    table = Table.grid(padding=(0, 1))
    for _ in range(2):
        table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    return table


def _tower(scene: Scene[View], kind: Kind) -> RenderableType:
    cards, table = cards_by_floor(scene.view), _rows()
    floors = [floor for floor in reversed(FLOORS) if floor.zone == kind]
    for floor in floors:
        line = Text(occupants(scene, floor.id) or "taken", "dim")
        if card := cards.get(floor.id):
            cost = short(words().costs[card]).removesuffix(".")
            line = Text.assemble(
                (CARDS[card].name, f"bold {COLOURS[kind]}"),
                (f" [{cost}] ", "cyan") if any(one.pay for one in CARDS[card].costs) else ": ",
                short(effects_text(card)),
            )
        table.add_row(_label(scene, floor), f"{floor.minimum}+", line)
    notes = [f"{CODES[at.id]} {short(effects_text(at.id))[:-1]}" for at in floors if at.effects]
    reach = scene.view.reach.spaces if scene.view.reach else ()
    if fee := max((one.fee for one in reach if one.space.startswith(kind)), default=0):
        notes.append(f"a fee of {fee} coins")
    title = (words().headings[kind], f"bold {COLOURS[kind]}")
    return Group(Text.assemble(title, (f" ({', '.join(notes)})", "dim")), table)


def towers(scene: Scene[View], kinds: Iterable[Kind] = KINDS) -> RenderableType:
    return Group(*(_tower(scene, kind) for kind in kinds))


def _town(scene: Scene[View]) -> RenderableType:
    rows = []
    for space in TOWN:
        if len(scene.names) >= space.seats:
            gives = short(effects_text(space.id)) or words().spaces[space.id] + "."
            boost = f" The value is {-space.boost} less." if space.boost else ""
            line = Text.assemble(gives + boost, (f" {occupants(scene, space.id)}", "dim"))
            rows.append((_label(scene, space), line))
    return Group(Text.assemble(("Town", "bold"), (" (1+)", "dim")), hanging(rows))


def _name(scene: Scene[View], seat: int) -> Text:
    """Cut in the middle, where namesakes don't differ."""
    name = Text(scene.names[seat], "bold" if seat == scene.seat else "")
    if name.cell_len <= NAME_WIDTH:
        return name
    start, end = name[:-3], name[-3:]
    start.truncate(NAME_WIDTH - end.cell_len, overflow="ellipsis")
    return start + end


def _columns(*headings: Text | str) -> Table:
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style="dim")
    table.add_column(no_wrap=True)
    for heading in headings:
        table.add_column(heading, justify="right")
    return table


def families(scene: Scene[View], seats: Iterable[int]) -> RenderableType:
    table = _columns(*GOODS, " T C B V")
    table.add_column(" members", no_wrap=True)
    for seat in seats:
        family = scene.view.families[seat]
        kinds = [CARDS[card].kind for card in family.cards]
        members = " ".join(f"{member[0]}{value}" for member, value in family.members.items())
        table.add_row(
            _name(scene, seat),
            *map(str, astuple(family.goods)),
            " ".join(str(kinds.count(kind)) for kind in KINDS),
            f" {members}" if seat in scene.view.order else " has left",
        )
    return table


def _standing_effects(scene: Scene[View]) -> Iterator[Text]:
    for name, family in zip(scene.names, scene.view.families, strict=True):
        if family.leaders:
            yield Text(f"{name} has played {', '.join(map(source_name, family.leaders))}.")
        if family.excommunications:
            penalties = " ".join(map(effects_text, family.excommunications))
            yield Text(f"{name} is excommunicated: {penalties}", "red")
    if scene.view.hand:
        yield Text(f"In your hand: {', '.join(map(source_name, scene.view.hand))}.")


def _score_sheet(scene: Scene[View], final: Final) -> RenderableType:
    seats = list(dict.fromkeys([*final.ranking, *range(len(scene.names))]))
    table = _columns(*(_name(scene, seat) for seat in seats))
    for line in asdict(final.tallies[0]):
        points = (str(getattr(final.tallies[seat], line)) for seat in seats)
        title = "From play" if line == "track" else line.capitalize()
        table.add_row(title, *points, style="bold" if line == "total" else "")
    return table


def whole_table(scene: Scene[View], *, with_status: bool = True) -> RenderableType:
    view, everyone = scene.view, families(scene, range(len(scene.names)))
    if view.final:
        return Group(everyone, "", _score_sheet(scene, view.final))
    if not view.round:
        threats = (Text(threat(view, period)) for period in range(len(view.threats)))
        return Group(*_status(scene), *threats, *_standing_effects(scene))
    status = _status(scene) if with_status else ()
    church = Text(short(threat(view, (view.round - 1) // 2)))
    return Group(*status, church, towers(scene), _town(scene), everyone, *_standing_effects(scene))
