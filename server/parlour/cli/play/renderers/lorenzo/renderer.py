"""When to draw how much, and how typed words become moves."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from parlour.cli.play.renderer import Draft, Renderer, Scene
from parlour.cli.play.renderers.lorenzo import board, choices, narration
from parlour.cli.play.renderers.lorenzo.look import look
from parlour.cli.play.renderers.lorenzo.names import CODES, find_space, named
from parlour.cli.play.renderers.lorenzo.words import source_name, words
from parlour.features.rooms.messages import LastMove
from parlour.games import IllegalMove
from parlour.games.lorenzo.effects import KINDS, ExtraCard
from parlour.games.lorenzo.events import NewRound
from parlour.games.lorenzo.refusals import BARS
from parlour.games.lorenzo.state import MEMBERS
from parlour.games.lorenzo.view import View

INITIALS = {member[0]: member for member in MEMBERS}
LEADER_VERBS = ("keep", "play", "activate", "discard", "copy")


def _asking(scene: Scene[View]) -> Iterator[RenderableType]:
    if scene.legal:
        yield Text(choices.question(scene), "" if scene.draft else "bold")
        numbered = enumerate(choices.menu(scene), 1)
        if rows := [(f"{at:>3}", choices.answer(scene, move)) for at, move in numbered]:
            yield board.hanging(rows)


def _read_leader(scene: Scene[View], verb: str, text: str) -> str:
    view = scene.view
    played = [leader for family in view.families for leader in family.leaders]
    in_sight = {leader: source_name(leader) for leader in (*view.hand, *view.packet, *played)}
    found = named(text, in_sight)
    possible = [leader for leader in found if f"{verb} {leader.lower()}" in scene.legal]
    if len(possible) > 1:
        raise IllegalMove(f"Which one? {', '.join(map(source_name, possible))}.")
    return f"{verb} {(possible or found or [text])[0].lower()}"


def _read_action(scene: Scene[View], actor: str, text: str) -> str:
    """Without a number of servants, the fewest that will do."""
    where, plus, servants = map(str.strip, text.partition("+"))
    space = scene.draft.text if scene.draft and not where else find_space(scene.view, where)
    if not space or f"{actor} {text}" in scene.legal:
        return f"{actor} {text}"
    ways = [move for move in choices.ways_to(scene, space) if move.split()[0] == actor]
    return ways[0] if ways and not plus else f"{actor} {space} {plus}{servants}".strip()


def _read_space(scene: Scene[View], space: str) -> str | Draft:
    reach = scene.view.reach
    if not reach or not (access := next((at for at in reach.spaces if at.space == space), None)):
        raise IllegalMove("No family member can go there now.")
    if access.bar:
        raise IllegalMove.saying(BARS[access.bar])
    if "extra" in reach.actors:
        return _read_action(scene, "extra", space)
    if not choices.ways_to(scene, space):
        limited = " One of your coloured members is there already." * (None in access.servants)
        raise IllegalMove(f"None of your members can reach it, even with your servants.{limited}")
    return Draft(space, "A number, another space, or cancel", redraw=True)


class LorenzoRenderer(Renderer[View]):
    help = (
        "Answer a question by its number. To place a family member, type a space marked *, as t2, "
        "or member and space at once, as white t2. A floor shows the value that it takes, the "
        "card, its [cost] and its effects. T C B V count a family's cards of each kind, and w5 is "
        "its white member, worth 5. For a leader, type play, activate or discard, and its name."
    )
    look_help = "look NAME shows a card, a leader, a space, a player or the church"

    def draw(self, scene: Scene[View]) -> RenderableType:
        return Group(board.whole_table(scene), *_asking(scene))

    def draw_step(self, scene: Scene[View]) -> RenderableType | None:
        """The whole table when there is a space to choose, and nothing during others' turns."""
        view = scene.view
        if scene.draft or (scene.legal and view.phase == "draft"):
            return Group(*_asking(scene))
        begins_round = scene.last and any(isinstance(one, NewRound) for one in scene.last.events)
        if begins_round and (scene.legal or scene.seat is None):  # The narration has the dice.
            return Group(board.whole_table(scene, with_status=False), *_asking(scene))
        if view.final or choices.is_placing(scene):
            return self.draw(scene)
        if not scene.legal or scene.seat is None:
            return None
        if view.phase == "tiles":
            return self.draw(scene)
        effect = view.agenda[0].effect if view.agenda else None
        kinds = [k for k in KINDS if isinstance(effect, ExtraCard) and effect.kind in (None, k)]
        own = board.families(scene, [scene.seat])
        return Group(board.towers(scene, kinds), own, *_asking(scene))

    def look(self, scene: Scene[View], text: str) -> RenderableType:
        return look(scene, text)

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        return narration.narrate(last, names)

    def log(self, moves: Sequence[LastMove], names: Sequence[str]) -> list[str]:
        return narration.log(moves, names)

    def list_moves(self, scene: Scene[View]) -> RenderableType:
        placements: dict[str, list[str]] = {}
        others = []
        for move in scene.legal:
            actor, *where = move.split()
            if actor in MEMBERS:
                placements.setdefault(where[0], []).append(" ".join([actor, *where[1:]]))
            else:
                others.append((move, choices.answer(scene, move)))
        rows = [
            (CODES[space], f"{words().spaces[space]}: {', '.join(ways)}")
            for space, ways in placements.items()
        ]
        return Group(*(board.hanging(part) for part in (rows, others) if part))

    def read(self, scene: Scene[View], text: str) -> str | Draft:
        verb, _, rest = text.partition(" ")
        if text in scene.legal or not scene.legal:
            return text
        if scene.draft and not text:
            return scene.draft
        if re.fullmatch(r"#?[0-9]+", text):
            moves = scene.legal if text.startswith("#") else choices.menu(scene)
            if not moves:
                raise IllegalMove(f"There are no numbers to choose from. {choices.question(scene)}")
            if not 1 <= (number := int(text.removeprefix("#"))) <= len(moves):
                raise IllegalMove("No choice has that number. Type board to see them again.")
            return moves[number - 1]
        if verb in LEADER_VERBS:
            return _read_leader(scene, verb, rest)
        if (actor := INITIALS.get(verb, verb)) in choices.ACTORS:
            if not rest and not scene.draft:
                raise IllegalMove("Name the space too, as in white t2, or type only the space.")
            return _read_action(scene, actor, rest)
        if space := find_space(scene.view, text):
            return _read_space(scene, space)
        if text in choices.PLAIN or verb in ("pay", "gain"):
            return text
        raise IllegalMove("That is not one of the choices. Type moves to list them, or help.")
