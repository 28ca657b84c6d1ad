"""What the game is waiting for, and each answer in plain words."""

from collections.abc import Sequence

from parlour.cli.play.renderer import Scene
from parlour.cli.play.renderers.lorenzo.names import CODES, cards_by_floor
from parlour.cli.play.renderers.lorenzo.words import (
    counted,
    effects_text,
    either_text,
    goods_text,
    leader_text,
    listed,
    short,
    source_name,
    tile_text,
    words,
)
from parlour.games.lorenzo import effects
from parlour.games.lorenzo.access import Access
from parlour.games.lorenzo.actions import WORKERS
from parlour.games.lorenzo.box.board import FAITH_POINTS, PRIVILEGES, ROUNDS, SPACES
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.modifiers import Modifiers, modifiers
from parlour.games.lorenzo.state import MEMBERS, Family, Task
from parlour.games.lorenzo.view import FamilyView, View

ACTORS = (*MEMBERS, "extra")
PLAIN = {
    "end": "End the turn",
    "pass": "Pass",
    "skip": "No, go on without it",
    "undo": "Take the last step back",
    "servant": "Raise the value of the coming action by 1, with servants",
    "support": "Support",
    "refuse": "Refuse",
}


def _own(scene: Scene[View]) -> FamilyView:
    return scene.view.families[scene.seat or 0]


def _lasting(family: FamilyView) -> Modifiers:
    held = (family.goods, family.tile, (), family.cards, family.excommunications)
    return modifiers(Family(*held, leaders=family.leaders, copy=family.copy))


def is_placing(scene: Scene[View]) -> bool:
    return any(move.split()[0] in MEMBERS for move in scene.legal)


def ways_to(scene: Scene[View], space: str) -> list[str]:
    return [move for move in scene.legal if move.split()[1:2] == [space]]


def menu(scene: Scene[View]) -> Sequence[str]:
    """The moves that have a number. A discard can't be undone, so it has to be spelt out."""
    if scene.draft:
        return ways_to(scene, scene.draft.text)
    unnumbered = ("discard", "servant", *MEMBERS)
    return [move for move in scene.legal if move.split()[0] not in unnumbered]


def _about_task(task: Task) -> str:
    effect, source = task.effect, task.source
    key = str(effect.__struct_config__.tag)
    match effect:
        case effects.Privileges(taken=taken) if taken:
            key = "another_privilege"
        case effects.Buy(card):
            source = card
        case effects.ExtraCard(kind):
            key = kind or "any"
        case effects.ExtraWork(area):
            key = area
    value = getattr(effect, "value", None)
    return words().questions[key].format(source=source_name(source), value=value)


def _about_report(view: View, family: FamilyView) -> str:
    points = FAITH_POINTS[family.goods.fp]
    question = words().questions["last_report" if view.round == ROUNDS else "report"]
    return question.format(
        held=counted(family.goods.fp, "fp"),
        points=counted(points + _lasting(family).support_bonus, "vp"),
        unaided=counted(points, "vp"),
        penalty=effects_text(view.threats[view.round // 2 - 1]).removesuffix("."),
    )


def _price(access: Access) -> str:
    prices = either_text(access.prices)
    if not access.fee:
        return prices
    fee = f"the tower's fee of {counted(access.fee, 'coin')}"
    return f"{prices}, and {fee}" if any(access.prices) else f"only {fee}"


def _about_space(scene: Scene[View], space: str) -> str:
    card, reach = cards_by_floor(scene.view).get(space), scene.view.reach
    said = [f"{words().spaces[space]}.", effects_text(space)]
    if card and reach:
        access = next(one for one in reach.spaces if one.space == space)
        said += [f"\n{CARDS[card].name} costs you {_price(access)}."]
        said += [effects_text(card)]
    elif SPACES[space].zone in WORKERS and (tile := _own(scene).tile):
        said += [f"Your bonus tile gives: {tile_text(tile)}"]
    return " ".join(filter(None, said)).replace(" \n", "\n")


def question(scene: Scene[View]) -> str:
    view = scene.view
    if scene.draft:
        return _about_space(scene, scene.draft.text)
    if view.phase == "vatican":
        return _about_report(view, _own(scene))
    if view.phase != "actions":
        return words().questions[view.phase]
    if view.agenda:
        return _about_task(view.agenda[0])
    if is_placing(scene):
        example = next((CODES.get(move.split()[1], "") for move in scene.legal), "")
        return f"Type a space marked *, such as {example}, to see whom you can send."
    return words().questions["acted" if view.acted else "pass"]


def _action(scene: Scene[View], actor: str, space: str, plus: str = "0") -> str:
    reach, servants = scene.view.reach, int(plus)
    assert reach is not None
    access = next(one for one in reach.spaces if one.space == space)
    value = next(worth for name, worth in reach.actors.items() if name == actor)
    value += access.boost + servants // reach.servant_rate
    toll = f", for {counted(servants, 'servant')}" if servants else ""
    if actor == "extra" and (card := cards_by_floor(scene.view).get(space)):
        return f"{CARDS[card].name} ({CODES[space]}){toll}. Pay {_price(access)}"
    said = f"Value {value}" if actor == "extra" else f"Send {words().members[actor]}, at {value}"
    if kind := WORKERS.get(SPACES[space].zone):
        cards = [CARDS[card] for card in _own(scene).cards]
        working = [card.name for card in cards if card.kind == kind and card.die <= value]
        return f"{said}{toll}. It uses {listed(['the bonus tile', *working])}"
    return said + toll


def _trade(scene: Scene[View], number: int) -> str:
    exchange = scene.view.agenda[0].effect
    assert isinstance(exchange, effects.Exchange)
    pay, get = exchange.trades[number - 1].pay, exchange.trades[number - 1].get
    if isinstance(get, effects.Privileges):
        return f"Give {goods_text(pay)} for {counted(get.count, 'privilege')}"
    return f"Give {goods_text(pay)} for {either_text(_lasting(_own(scene)).gains(get.goods))}"


def answer(scene: Scene[View], move: str) -> str:
    match move.split():
        case [word]:
            return PLAIN[word]
        case [actor, *where] if actor in ACTORS:
            return _action(scene, actor, *where)
        case ["tile", tile]:
            return short(tile_text(tile.upper()))
        case ["keep" | "copy", leader]:
            return leader_text(leader.upper())
        case ["play" | "activate" as verb, leader]:
            name = source_name(leader.upper())
            return f"{verb.capitalize()} {name}. {effects_text(leader.upper())}"
        case ["discard", leader]:
            return f"Discard {source_name(leader.upper())}, for {counted(1, 'privilege')}"
        case ["privilege", name]:
            printed = next(goods for each, goods in PRIVILEGES.items() if each == name)
            return f"Take {either_text(_lasting(_own(scene)).gains(printed))}"
        case ["exchange", number]:
            return _trade(scene, int(number))
        case ["favour", member]:
            return words().members[member].capitalize()
        case ["pay" | "gain" as verb, *rest]:
            goods = Goods(**{unit: int(n) for n, unit in zip(rest[::2], rest[1::2], strict=False)})
            return f"{'Pay' if verb == 'pay' else 'Take'} {goods_text(goods)}"
    return move
