"""What instant effects do. One with a single way resolves itself; any other waits for a choice."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from parlour.games.lorenzo import effects
from parlour.games.lorenzo.access import payable
from parlour.games.lorenzo.actions import SPARE_SERVANT, actions
from parlour.games.lorenzo.box.board import PRIVILEGES
from parlour.games.lorenzo.box.card import Card
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.events import Favoured, Led, Skipped, Took
from parlour.games.lorenzo.flow import Choices, Flow
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.modifiers import modifiers
from parlour.games.lorenzo.state import Family, Member, Source, State, Task

SKIP = "skip"


def ways(state: State, task: Task) -> Choices:
    """How the mover may resolve a task."""
    family, source, effect = state.mover, task.source, task.effect
    match effect:
        case effects.Gain():
            return _gains(family, source, effect.goods)
        case effects.GainPer():
            return _gains(family, source, effect.goods * (family.count(effect.of) // effect.every))
        case effects.Privileges():
            names = [name for name in PRIVILEGES if name not in effect.taken]
            return {
                f"privilege {name}": partial(_privilege, source, effect, name) for name in names
            }
        case effects.Exchange():
            trades: Choices = {
                f"exchange {number}": partial(_trade, source, trade)
                for number, trade in enumerate(effect.trades, 1)
                if family.goods.covers(trade.pay)
            }
            return _optional(source, trades)
        case effects.Buy():
            card = CARDS[effect.card]
            prices = payable(modifiers(family).costs(card, effect.discount), family.goods)
            return {f"pay {price}": partial(_buy, card, price) for price in prices}
        case effects.ExtraCard() | effects.ExtraWork():
            extras = actions(state, effect)
            return extras if state.raised else _optional(source, extras)
        case effects.Favour():
            members = [member for member in family.members if member != "neutral"]
            return {f"favour {each}": partial(_favour, each, effect.value) for each in members}
        case effects.Copy():
            others = [each for seat, each in enumerate(state.families) if seat != state.turns[0]]
            leaders = [leader for other in others for leader in other.leaders]
            return {f"copy {each.lower()}": partial(_copy, str(source), each) for each in leaders}
        case _:
            assert_never(effect)


def answer(flow: Flow, move: str, way: Callable[[Flow], None]) -> None:
    """Resolve the first task by one of its ways. A spare servant leaves it waiting."""
    if move != SPARE_SERVANT:
        flow.change(agenda=flow.state.agenda[1:])
    way(flow)


def settle(flow: Flow) -> None:
    """Work through the agenda until it is empty or the mover has a choice."""
    while flow.state.agenda:
        choices = ways(flow.state, flow.state.agenda[0])
        if len(choices) > 1:
            return
        answer(flow, *choices.popitem())


def _gains(family: Family, source: Source, printed: Goods) -> Choices:
    options = modifiers(family).gains(printed)
    return {f"gain {goods}": partial(Flow.receive, goods=goods, source=source) for goods in options}


def _optional(source: Source, choices: Choices) -> Choices:
    return {**choices, SKIP: lambda flow: flow.tell(Skipped(flow.seat, source, bool(choices)))}


def _privilege(
    source: Source, effect: effects.Privileges, name: effects.Privilege, flow: Flow
) -> None:
    if effect.count > 1:
        flow.first(source, [effects.Privileges(effect.count - 1, (*effect.taken, name))])
    flow.first("privilege", [effects.Gain(PRIVILEGES[name])])


def _trade(source: Source, trade: effects.Trade, flow: Flow) -> None:
    flow.pay(trade.pay, "exchange")
    # The output waits behind the other exchanges, so that it can't feed them.
    flow.change(agenda=(*flow.state.agenda, Task(source, trade.get)))


def _buy(card: Card, price: Goods, flow: Flow) -> None:
    flow.change_family(cards=(*flow.family.cards, card.id))
    flow.tell(Took(flow.seat, card.id))
    flow.pay(price, "card")
    doubling = "double_immediate" in modifiers(flow.family).rules
    flow.first(card.id, map(_doubled, card.immediate) if doubling else card.immediate)


def _doubled(effect: effects.Instant) -> effects.Instant:
    if isinstance(effect, effects.Gain):
        return effects.Gain(effect.goods + effect.goods.resources())
    return effect


def _favour(member: Member, value: int, flow: Flow) -> None:
    flow.change_family(favoured=(member, value))
    flow.tell(Favoured(flow.seat, member, value))


def _copy(copier: str, leader: str, flow: Flow) -> None:
    flow.change_family(copy=(copier, leader))
    flow.tell(Led(flow.seat, "copy", leader))
