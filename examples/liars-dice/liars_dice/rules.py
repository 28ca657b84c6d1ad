"""Bid on the dice under all the cups, or call the last bidder a liar. The loser loses a die."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from liars_dice.computer import choose
from liars_dice.state import Bid, Options, Showdown, State, View, counts_as, read_bid
from liars_dice.words import dice, tell_showdown
from parlour.games import Chance, Computer, Game, IllegalMove, Outcome, Phrase, Played, Told, phrase


def new_round(state: State, counts: list[int], first: int) -> State:
    """Everyone rolls. `first` starts, or else the next seat that has dice."""
    # The same labels give the same draws, so each roll needs its own number.
    chance = Chance(state.seed, "roll", state.rolls)
    hands = tuple(tuple(sorted(1 + chance.below(6) for _ in range(count))) for count in counts)
    gone = [seat for seat, hand in enumerate(hands) if not hand and seat not in state.out]
    state = replace(state, hands=hands, rolls=state.rolls + 1, bids=(), out=(*state.out, *gone))
    return replace(state, turn=next_in(state, first))


def next_in(state: State, first: int) -> int:
    seats = len(state.hands)
    return next(at % seats for at in range(first, first + seats) if state.hands[at % seats])


def call_liar(state: State, caller: int) -> State:
    bid = state.bids[-1]
    found = sum(counts_as(die, bid.face, state.wild_ones) for hand in state.hands for die in hand)
    loser = caller if found >= bid.count else bid.seat
    counts = [len(hand) - (seat == loser) for seat, hand in enumerate(state.hands)]
    showdown = Showdown(bid, state.hands, found, loser)
    return new_round(replace(state, showdown=showdown), counts, loser)


class LiarsDice(Game[Options, State, View]):
    id = "liars-dice"
    name = "Liar’s Dice"
    description = "Bid on dice that you can’t see, and call the bluff."
    seats = (2, 6)
    options_type = Options
    state_type = State
    view_type = View
    event_type = Showdown
    web_folder = Path(__file__).parent / "web"
    web_picture = "picture.svg"
    locales_folder = Path(__file__).parent / "locales"
    computer = Computer(choose)

    def setup(self, options: Options, seats: int, seed: str) -> State:
        return new_round(State(seed, options.wild_ones, ()), [options.dice] * seats, 0)

    def to_move(self, state: State) -> list[int]:
        return [state.turn] if sum(map(bool, state.hands)) > 1 else []

    def legal(self, state: State, seat: int) -> list[str]:
        standing = (state.bids[-1].count, state.bids[-1].face) if state.bids else (0, 0)
        raises = [
            f"{count}x{face}"
            for count in range(1, sum(map(len, state.hands)) + 1)
            for face in range(2 if state.wild_ones else 1, 7)
            if (count, face) > standing
        ]
        return ["liar", *raises] if state.bids else raises

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        if move not in (legal := self.legal(state, seat)):
            if raises := [other for other in legal if other != "liar"]:
                raise IllegalMove("Bid from {low} to {high}.", low=raises[0], high=raises[-1])
            raise IllegalMove("No bid is higher, so call the last one a lie.")
        if move == "liar":
            after = call_liar(state, seat)
            events = [after.showdown]
            # The cups are lifted and the dice rolled again, which no takeback may undo.
            return Played(after, move, events, told=Told(move, events), reveals=True)
        bids = (*state.bids, Bid(seat, *read_bid(move)))
        # A bid is made aloud. Without `told`, rivals would hear "?".
        after = replace(state, bids=bids, turn=next_in(state, seat + 1))
        return Played(after, move, told=Told(move))

    def view(self, state: State, seat: int | None) -> View:
        hands = [
            [die if at == seat or state.disclosed else None for die in hand]
            for at, hand in enumerate(state.hands)
        ]
        return View(hands, state.wild_ones, state.bids, state.showdown)

    def outcome(self, state: State) -> Outcome | None:
        return None if self.to_move(state) else Outcome.by_score(self.scores(state))

    def scores(self, state: State) -> list[int]:
        return [len(hand) for hand in state.hands]

    def placings(self, state: State) -> list[int]:
        places = {seat: len(state.hands) - at for at, seat in enumerate(state.out)}
        return [places.get(seat, 1) for seat in range(len(state.hands))]

    def withdraw(self, state: State, seat: int) -> Played[State] | None:
        if not state.hands[seat]:
            return Played(state, "resign")
        # The bids counted on this seat's dice, so the round starts again.
        counts = [0 if at == seat else len(hand) for at, hand in enumerate(state.hands)]
        return Played(new_round(state, counts, state.turn), "resign")

    def disclose(self, state: State) -> State:
        return replace(state, disclosed=True)

    def narrate(
        self, seat: int, move: str, events: Sequence[Showdown], names: Sequence[Phrase]
    ) -> Phrase:
        if move == "liar":
            return tell_showdown(seat, events[0], names)
        return phrase("{name} bids {dice}.", name=names[seat], dice=dice(*read_bid(move)))
