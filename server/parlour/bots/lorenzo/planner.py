"""Choosing a move: try every way to finish the action, and keep the one with the best prospects."""

import time
from collections.abc import Callable, Iterator
from random import Random

from parlour.bots.budget import LONGEST_THOUGHT, Budget, Clock
from parlour.bots.lorenzo import worth
from parlour.bots.lorenzo.prospects import prospects
from parlour.bots.player import Player
from parlour.games import Turn
from parlour.games.lorenzo.actions import SPARE_SERVANT
from parlour.games.lorenzo.box.tiles import BONUS_TILES
from parlour.games.lorenzo.flow import Flow
from parlour.games.lorenzo.game import choices
from parlour.games.lorenzo.state import Family, State
from parlour.games.lorenzo.view import View

BLUR = {1: 7.0, 2: 3.5, 3: 1.8, 4: 0.0, 5: 0.0}
"""By level, the spread of the error in judging a move, in victory points."""
FORESIGHTED = 5
CANDIDATES = 10
LEADER_ACTIONS = ("play", "activate", "discard")
POINTLESS = ("undo", SPARE_SERVANT)


def imagine(view: View, seat: int) -> State:
    """A State that agrees with the view. The others hold no leaders in it."""
    families = tuple(
        Family(
            goods=each.goods,
            tile=each.tile,
            members=tuple(each.members),
            cards=each.cards,
            excommunications=each.excommunications,
            hand=view.hand if number == seat else (),
            leaders=each.leaders,
            used=each.used,
            copy=each.copy,
            favoured=each.favoured,
        )
        for number, each in enumerate(view.families)
    )
    board = (view.round, view.dice, view.floors, view.placements)
    turn = (view.agenda, view.raised, view.acted)
    return State("", view.phase, families, view.threats, view.order, view.turns, *board, *turn)


def choose(turn: Turn[View], clock: Clock = time.monotonic) -> str:
    chance = Random(turn.seed)
    moves = [move for move in turn.legal if move not in POINTLESS]

    def blur() -> float:
        return chance.gauss(0, BLUR[turn.level])

    if len(moves) == 1:
        return moves[0]
    if turn.view.phase in ("tiles", "draft"):
        return max(moves, key=lambda move: _pick_worth(move) + blur())
    state = imagine(turn.view, turn.seat)
    planner = Planner(Budget(min(turn.seconds, LONGEST_THOUGHT), clock))
    if leader_action := planner.leader_action(state):
        return leader_action
    plans = planner.plans(state)
    if not plans:
        return moves[0]
    if turn.level == FORESIGHTED and plans[0][2].acted:
        return planner.look_ahead(plans[:CANDIDATES], turn.seat)
    return max(plans, key=lambda plan: plan[0] + blur())[1]


def _pick_worth(move: str) -> float:
    verb, name = move.upper().split()
    if verb == "KEEP":
        return worth.leader_worth(name)
    return 2 * worth.once(BONUS_TILES[name].harvest) + worth.once(BONUS_TILES[name].production)


Plan = tuple[float, str, State]
"""The prospects, a move, and the State once all choices that follow from it are made."""


class Planner:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def plans(self, state: State, *, leaders: bool = False) -> list[Plan]:
        """The mover's leader actions, or else their other moves, best first."""
        seat = state.turns[0]
        plans = []
        for move, after in self._steps(state, leaders):
            endings = ((prospects(end, seat), end) for end in self._endings(after))
            score, end = max(endings, key=lambda ending: ending[0])
            plans.append((score, move, end))
        return sorted(plans, key=lambda plan: -plan[0])

    def leader_action(self, state: State) -> str | None:
        if state.phase != "actions" or state.agenda:
            return None
        plans = self.plans(state, leaders=True)
        return plans[0][1] if plans and plans[0][0] > prospects(state, state.turns[0]) else None

    def look_ahead(self, plans: list[Plan], seat: int) -> str:
        """Play the round out after each plan while there is time, and keep the best lead."""
        leads: dict[str, float] = {}
        for _, move, state in plans:
            end = self._play_out(state)
            if not end:
                break
            rivals = [prospects(end, other) for other in end.order if other != seat]
            leads[move] = prospects(end, seat) - sum(rivals) / len(rivals)
        return max(leads, key=leads.__getitem__, default=plans[0][1])

    def _play_out(self, state: State) -> State | None:
        """It stops short of the next round, whose cards and dice nobody knows."""
        while len(state.turns) > 1:
            if self._budget.used() >= 1:
                return None
            state = _after(state, choices(state, state.turns[0])["end" if state.acted else "pass"])
            if plans := self.plans(state):
                state = plans[0][2]
        return state

    def _steps(self, state: State, leaders: bool = False) -> Iterator[tuple[str, State]]:
        for move, way in choices(state, state.turns[0]).items():
            wanted = move not in (*POINTLESS, "end", "pass")
            if wanted and move.startswith(LEADER_ACTIONS) == leaders:
                yield move, _after(state, way)

    def _endings(self, state: State) -> Iterator[State]:
        if not state.agenda:
            yield state
            return
        for _, after in self._steps(state):
            yield from self._endings(after)
            if self._budget.used() >= 1:
                return


def _after(state: State, way: Callable[[Flow], None]) -> State:
    flow = Flow(state, state.turns[0])
    way(flow)
    return flow.state


PLAYER = Player(choose, pauses=(0.7, 0.7, 0.6, 0.6, 0.4))
