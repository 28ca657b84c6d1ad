"""The rules, behind the Game interface."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from parlour.games.game import Game, IllegalMove, Outcome, Played, Told
from parlour.games.lorenzo import opening, rounds, turn
from parlour.games.lorenzo.catalogue import Catalogue
from parlour.games.lorenzo.events import Event, Withdrew
from parlour.games.lorenzo.flow import Choices, Flow, without
from parlour.games.lorenzo.refusals import explain
from parlour.games.lorenzo.scoring import ranking, tally
from parlour.games.lorenzo.state import State
from parlour.games.lorenzo.view import View, view


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    leaders: Annotated[bool, Meta(title="Leaders and advanced bonus tiles")] = True


def choices(state: State, seat: int) -> Choices:
    if state.phase == "actions":
        return turn.choices(state)
    return rounds.REPORT if state.phase == "vatican" else opening.choices(state, seat)


class Lorenzo(Game[Options, State, View]):
    id = "lorenzo"
    name = "Lorenzo il Magnifico"
    seats = (2, 4)
    options_type = Options
    state_type = State
    view_type = View
    event_type = Event
    catalogue = Catalogue()

    def setup(self, options: Options, seats: int, seed: str) -> State:
        return opening.set_up(seats, seed, leaders=options.leaders)

    def to_move(self, state: State) -> Sequence[int]:
        return state.turns if state.phase == "draft" else state.turns[:1]

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return list(choices(state, seat))

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        move = " ".join(move.replace("+", " +").split()).removesuffix(" +0")
        legal = choices(state, seat)
        if move not in legal:
            raise IllegalMove.saying(explain(view(state, seat), seat, move, legal))
        flow = Flow(state, seat)
        legal[move](flow)
        told = Told("keep ?" if state.phase == "draft" else move, flow.events)
        return Played(flow.state, move, flow.events, told, flow.reveals)

    def view(self, state: State, seat: int | None) -> View:
        return view(state, seat)

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != "over":
            return None
        return Outcome((ranking(state)[0],), tuple(self.scores(state)))

    def scores(self, state: State) -> Sequence[int]:
        if state.phase == "over":
            return [tally(state, seat).total for seat in range(len(state.families))]
        return [family.goods.vp for family in state.families]

    def placings(self, state: State) -> Sequence[int]:
        """Those who withdrew share the last place."""
        places = {seat: place for place, seat in enumerate(ranking(state), 1)}
        return [places.get(seat, len(places) + 1) for seat in range(len(state.families))]

    def withdraw(self, state: State, seat: int) -> Played[State] | None:
        """The family keeps what it has, and its placed members stay until the round ends."""
        if seat not in state.order or len(state.order) <= self.seats[0]:
            return None
        flow = Flow(state, seat)
        flow.tell(Withdrew(seat))
        flow.change_family(packet=())
        flow.change(order=without(state.order, seat), turns=without(state.turns, seat))
        if state.phase in ("tiles", "draft"):
            opening.go_on(flow)
        elif seat == state.turns[0]:
            rounds.go_on(flow)
        return Played(flow.state, "resign", flow.events, Told("resign", flow.events), flow.reveals)
