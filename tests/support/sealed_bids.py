"""A tiny game with all that Kalah lacks: three seats, secret hands, simultaneous moves.

Each seat holds two cards. All bid one in secret and the highest bid scores; then each in turn
shows the other card, and scores it.
"""

from msgspec import Struct
from msgspec.structs import replace

from parlour.games import Chance, Game, IllegalMove, Outcome, Played, Told


class State(Struct, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    bids: tuple[int | None, ...]
    scores: tuple[int, ...]


class View(Struct):
    hand: tuple[int, ...]
    bids: list[int | None]
    scores: tuple[int, ...]


def put(items, seat, item):
    return (*items[:seat], item, *items[seat + 1 :])


class SealedBids(Game):
    id = "sealed-bids"
    name = "Sealed Bids"
    seats = (3, 3)
    state_type = State
    view_type = View

    def setup(self, options, seats, seed):
        deck = Chance(seed).shuffled(range(7001, 7100))
        hands = tuple(tuple(deck[2 * seat : 2 * seat + 2]) for seat in range(seats))
        return State(hands, (None,) * seats, (0,) * seats)

    def to_move(self, state):
        bidding = [seat for seat, bid in enumerate(state.bids) if bid is None]
        return bidding or [seat for seat, hand in enumerate(state.hands) if hand][:1]

    def legal(self, state, seat):
        return [f"card-{card}" for card in state.hands[seat]]

    def play(self, state, seat, move):
        if move not in self.legal(state, seat):
            raise IllegalMove("You don't hold that card.")
        card = int(move.removeprefix("card-"))
        hands = put(state.hands, seat, tuple(held for held in state.hands[seat] if held != card))
        if None not in state.bids:
            scores = put(state.scores, seat, state.scores[seat] + card % 10)
            return Played(State(hands, state.bids, scores), move, told=Told(move), reveals=True)
        bids = put(state.bids, seat, card)
        if None in bids:
            return Played(State(hands, bids, state.scores), move, events=[move])
        scores = put(state.scores, bids.index(max(bids)), 10)
        return Played(State(hands, bids, scores), move, events=[move], reveals=True)

    def view(self, state, seat):
        sealed = None in state.bids
        bids = [None if sealed and at != seat else bid for at, bid in enumerate(state.bids)]
        return View(() if seat is None else state.hands[seat], bids, state.scores)

    def outcome(self, state):
        return None if self.to_move(state) else Outcome.by_score(state.scores)

    def scores(self, state):
        return state.scores

    def withdraw(self, state, seat):
        bids = put(state.bids, seat, state.bids[seat] or 0)
        scores = put(state.scores, seat, -1)
        return Played(
            replace(state, hands=put(state.hands, seat, ()), bids=bids, scores=scores), ""
        )
