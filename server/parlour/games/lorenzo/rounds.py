"""The course of the game: rounds, Vatican reports and the turn order."""

from msgspec.structs import replace

from parlour.games.chance import Chance
from parlour.games.lorenzo.box import board
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.effects import KINDS
from parlour.games.lorenzo.events import Excommunicated, NewRound, Supported
from parlour.games.lorenzo.flow import Choices, Flow
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.modifiers import modifiers
from parlour.games.lorenzo.state import MEMBERS, State

FLOORS_IN_A_TOWER = 4


def period(state: State) -> int:
    return (state.round + 1) // 2


def begin_round(flow: Flow) -> None:
    families = [
        replace(each, members=MEMBERS, used=(), favoured=None) for each in flow.state.families
    ]
    flow.change(phase="actions", round=flow.state.round + 1, families=tuple(families))
    state = flow.state
    roll = Chance(state.seed, "dice", state.round)
    dice = tuple(1 + roll.below(6) for _ in range(3))
    flow.change(dice=dice, floors=_deal(state), placements=(), turns=turns_of_round(state))
    flow.tell(NewRound(state.round, dice, state.order))
    flow.reveal()


def _deal(state: State) -> tuple[int, ...]:
    start = 0 if state.round % 2 else FLOORS_IN_A_TOWER
    now = period(state)
    floors: list[int] = []
    for kind in KINDS:
        deck = [card.id for card in CARDS.values() if card.kind == kind and card.period == now]
        deck = Chance(state.seed, "deck", kind, now).shuffled(deck)
        floors += deck[start : start + FLOORS_IN_A_TOWER]
    return tuple(floors)


def turns_of_round(state: State) -> tuple[int, ...]:
    order = state.order
    late = [seat for seat in order if "skip_first_turn" in modifiers(state.families[seat]).rules]
    return (*[seat for seat in order if seat not in late], *order * (len(MEMBERS) - 1), *late)


def next_turn(flow: Flow) -> None:
    flow.change(turns=flow.state.turns[1:])
    go_on(flow)


def go_on(flow: Flow) -> None:
    """From the end of a turn or a report, to the next choice that anyone has."""
    flow.change(agenda=(), raised=0, acted=False, checkpoints=())
    if flow.state.phase == "actions" and not flow.state.turns and flow.state.round % 2 == 0:
        flow.change(phase="vatican", turns=flow.state.order)
    while flow.state.phase == "vatican" and flow.state.turns and not _may_support(flow.state):
        flow.seat = flow.state.turns[0]
        _excommunicate(flow, by_choice=False)
        flow.change(turns=flow.state.turns[1:])
    if flow.state.turns:
        return
    flow.change(order=next_order(flow.state))
    if flow.state.round == board.ROUNDS:
        flow.change(phase="over")
    else:
        begin_round(flow)


def next_order(state: State) -> tuple[int, ...]:
    council = [placed.seat for placed in state.placements if placed.space == "council"]
    return tuple(dict.fromkeys(seat for seat in (*council, *state.order) if seat in state.order))


def _may_support(state: State) -> bool:
    return state.mover.goods.fp >= board.FAITH_NEEDED[period(state) - 1]


def _support(flow: Flow) -> None:
    flow.tell(Supported(flow.seat))
    _cash_faith(flow, modifiers(flow.family).support_bonus)
    next_turn(flow)


def _refuse(flow: Flow) -> None:
    _excommunicate(flow, by_choice=True)
    next_turn(flow)


REPORT: Choices = {"support": _support, "refuse": _refuse}


def _excommunicate(flow: Flow, *, by_choice: bool) -> None:
    tile = flow.state.threats[period(flow.state) - 1]
    flow.change_family(excommunications=(*flow.family.excommunications, tile))
    flow.tell(Excommunicated(flow.seat, tile, by_choice))
    if flow.state.round == board.ROUNDS:
        _cash_faith(flow, bonus=0)


def _cash_faith(flow: Flow, bonus: int) -> None:
    faith = flow.family.goods.fp
    flow.pay(Goods(fp=faith), "church")
    flow.receive(Goods(vp=board.FAITH_POINTS[faith] + bonus), "church")
