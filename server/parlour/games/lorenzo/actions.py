"""Using a space, with a member or by an extra action."""

from collections.abc import Iterator
from functools import partial

from parlour.games.lorenzo.access import Access, Actor, Extra, floor_bonus, reach
from parlour.games.lorenzo.box.board import FLOOR_INDEX, SPACES
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.tiles import BASIC_TILE, BONUS_TILES
from parlour.games.lorenzo.effects import Area, Buy, Exchange, ExtraCard, Kind
from parlour.games.lorenzo.events import Placed, Worked
from parlour.games.lorenzo.flow import Choices, Flow, without
from parlour.games.lorenzo.goods import NOTHING, Goods
from parlour.games.lorenzo.modifiers import modifiers
from parlour.games.lorenzo.state import NO_CARD, Family, Placement, State, Task

SPARE_SERVANT = "servant"
WORKERS: dict[str, Kind] = {"harvest": "territory", "production": "building"}


def actions(state: State, extra: Extra | None = None) -> Choices:
    """Each actor on each space, with every number of servants that makes a difference.

    Listing every larger number too would swell each frame, so they are reached by
    `servant`, which buys +1 ahead of the action.
    """
    family = state.mover
    found = reach(state, extra)
    rate = found.servant_rate
    discount = extra.discount if isinstance(extra, ExtraCard) else NOTHING
    choices: Choices = {}
    may_spare = False
    for access in found.spaces:
        if access.bar:
            continue
        most = family.goods.servant - min([price.servant for price in access.prices], default=0)
        dice = _dice(family, access.space)
        for (actor, value), fewest in zip(found.actors.items(), access.servants, strict=True):
            if fewest is None or fewest > most:
                continue
            may_spare = may_spare or rate <= most
            value += access.boost
            for servants in _amounts(fewest, most, [(die - value) * rate for die in dice]):
                move = f"{actor} {access.space}" + (f" +{servants}" if servants else "")
                total = value + servants // rate
                choices[move] = partial(_act, actor, access, servants, total, discount)
    if may_spare:
        choices[SPARE_SERVANT] = partial(_spare, rate)
    return choices


def _dice(family: Family, space: str) -> list[int]:
    """The values at which more of the family's cards would work there."""
    kind = WORKERS.get(SPACES[space].zone)
    if not kind:
        return []
    return sorted({CARDS[card].die for card in family.cards if CARDS[card].kind == kind})


def _amounts(fewest: int, most: int, useful: list[int]) -> Iterator[int]:
    yield fewest
    yield from (servants for servants in useful if fewest < servants <= most)


def _spare(servants: int, flow: Flow) -> None:
    flow.pay(Goods(servant=servants), "value")
    flow.change(raised=flow.state.raised + 1)


def _act(
    actor: Actor, access: Access, servants: int, value: int, discount: Goods, flow: Flow
) -> None:
    space = SPACES[access.space]
    flow.change(raised=0)
    if actor != "extra":
        placement = Placement(flow.seat, actor, space.id)
        flow.change(placements=(*flow.state.placements, placement), acted=True)
        flow.change_family(members=without(flow.family.members, actor))
        flow.tell(Placed(flow.seat, actor, space.id))
    flow.pay(Goods(servant=servants), "value")
    flow.pay(Goods(coin=access.fee), "fee")
    if space.id in FLOOR_INDEX:
        floors = list(flow.state.floors)
        card, floors[FLOOR_INDEX[space.id]] = floors[FLOOR_INDEX[space.id]], NO_CARD
        flow.change(floors=tuple(floors))
        flow.first(space.id, (*floor_bonus(space, modifiers(flow.family)), Buy(card, discount)))
    elif space.zone == "harvest" or space.zone == "production":
        _work(flow, space.zone, value)
    else:
        flow.first(space.id, space.effects)


def _work(flow: Flow, area: Area, value: int) -> None:
    flow.tell(Worked(flow.seat, area, value))
    tile = BONUS_TILES[flow.family.tile or BASIC_TILE]
    tasks = [Task(tile.id, tile.harvest if area == "harvest" else tile.production)]
    for card in map(CARDS.__getitem__, flow.family.cards):
        if card.kind == WORKERS[area] and card.die <= value:
            tasks += [Task(card.id, effect) for effect in card.work]
    # Exchanges come first: their inputs must be there before the production gives anything.
    tasks.sort(key=lambda task: not isinstance(task.effect, Exchange))
    flow.change(agenda=(*tasks, *flow.state.agenda))
