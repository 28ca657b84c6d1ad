"""A player's turn: leader actions, one placement, its choices, and undo."""

from collections.abc import Callable
from functools import partial

from parlour.games.lorenzo import rounds
from parlour.games.lorenzo.actions import actions
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.effects import Instant, Privileges
from parlour.games.lorenzo.events import Led, Passed, Undid
from parlour.games.lorenzo.flow import Choices, Flow, without
from parlour.games.lorenzo.interpreter import SKIP, answer, settle, ways
from parlour.games.lorenzo.state import Checkpoint, Family, State, Task


def choices(state: State) -> Choices:
    """Those that move the game on come first, and `undo` last."""
    found: Choices = {}
    if state.agenda:
        for move, way in ways(state, state.agenda[0]).items():
            found[move] = partial(_step, partial(answer, move=move, way=way))
    else:
        if state.acted:
            found["end"] = rounds.next_turn
        else:
            found = {move: partial(_step, act) for move, act in actions(state).items()}
            found = found or {"pass": _pass}
        if not state.raised:
            found |= {move: partial(_step, act) for move, act in _leader_actions(state).items()}
    if state.checkpoints:
        found["undo"] = _undo
    return found


def _step(act: Callable[[Flow], None], flow: Flow) -> None:
    state = flow.state
    placements = len(state.placements)
    before = Checkpoint(
        flow.family, state.floors, placements, state.agenda, state.raised, state.acted
    )
    flow.change(checkpoints=(*state.checkpoints, before))
    act(flow)
    settle(flow)


def _undo(flow: Flow) -> None:
    *earlier, before = flow.state.checkpoints
    flow.set_family(before.family)
    flow.change(
        floors=before.floors,
        placements=flow.state.placements[: before.placements],
        agenda=before.agenda,
        raised=before.raised,
        acted=before.acted,
        checkpoints=tuple(earlier),
    )
    flow.tell(Undid(flow.seat))


def _pass(flow: Flow) -> None:
    flow.tell(Passed(flow.seat))
    rounds.next_turn(flow)


def meets(family: Family, leader: str) -> bool:
    return any(
        all(family.count(thing) >= amount for thing, amount in needs.items())
        for needs in LEADERS[leader].needs
    )


def _leader_actions(state: State) -> Choices:
    family = state.mover
    found: Choices = {}
    for leader in family.leaders:
        ability = LEADERS[family.acts_as(leader)].each_round
        if ability and leader not in family.used and _possible(state, leader, ability):
            found[f"activate {leader.lower()}"] = partial(_activate, leader, ability)
    for leader in family.hand:
        if meets(family, leader) and _possible(state, leader, LEADERS[leader].immediate):
            found[f"play {leader.lower()}"] = partial(_play, leader)
    for leader in family.hand:
        found[f"discard {leader.lower()}"] = partial(_discard, leader)
    return found


def _possible(state: State, leader: str, ability: tuple[Instant, ...]) -> bool:
    return all(ways(state, Task(leader, effect)).keys() - {SKIP} for effect in ability)


def _activate(leader: str, ability: tuple[Instant, ...], flow: Flow) -> None:
    flow.change_family(used=(*flow.family.used, leader))
    flow.tell(Led(flow.seat, "activate", leader))
    flow.first(leader, ability)


def _play(leader: str, flow: Flow) -> None:
    family = flow.family
    flow.change_family(hand=without(family.hand, leader), leaders=(*family.leaders, leader))
    flow.tell(Led(flow.seat, "play", leader))
    flow.reveal()
    flow.first(leader, LEADERS[leader].immediate)


def _discard(leader: str, flow: Flow) -> None:
    family = flow.family
    flow.change_family(hand=without(family.hand, leader), discarded=(*family.discarded, leader))
    flow.tell(Led(flow.seat, "discard", leader))
    flow.reveal()
    flow.first(leader, [Privileges(1)])
