"""`check_game` finds a missing `reveals` behind each kind of secret, and leaves sound games be."""

import pytest
from msgspec import Struct
from msgspec.structs import replace

from parlour.games import Chance, Game, IllegalMove, Outcome, Played, Told
from parlour.games.conformance import check_game


class State(Struct, frozen=True):
    seed: str
    deck: tuple[int, ...]
    hands: tuple[tuple[object, ...], ...] = ((), ())
    ply: int = 0


class Small(Game):
    """Two seats add something to their hands in turn, eight times in all."""

    id = name = "small"
    seats = (2, 2)
    state_type = State
    view_type = list

    def __init__(self, sound):
        self.sound = sound

    def setup(self, options, seats, seed):
        return State(seed, tuple(Chance(seed).shuffled(range(50))))

    def to_move(self, state):
        return [state.ply % 2] if state.ply < 8 else []

    def legal(self, state, seat):
        return self.moves

    def play(self, state, seat, move):
        if move not in self.moves:
            raise IllegalMove("No.")
        hands = list(state.hands)
        hands[seat] += (self.gain(state, move),)
        return self.played(replace(state, hands=tuple(hands), ply=state.ply + 1), move)

    def played(self, after, move):
        return Played(after, move, told=Told(move), reveals=self.sound)

    def outcome(self, state):
        return None if self.to_move(state) else Outcome.by_score([0, 0])


class OpenDice(Small):
    moves = ("roll",)

    def gain(self, state, move):
        return Chance(state.seed, state.ply).below(6)

    def view(self, state, seat):
        return list(state.hands)


class PrivateDraws(Small):
    moves = ("draw",)

    def gain(self, state, move):
        return state.deck[state.ply]

    def view(self, state, seat):
        return [hand if at == seat else len(hand) for at, hand in enumerate(state.hands)]


class RockPaperScissors(Small):
    """It rightly has no `told`, though the view shows the second move of each pair."""

    moves = ("rock", "paper", "scissors")

    def gain(self, state, move):
        return move

    def played(self, after, move):
        return Played(after, move, reveals=self.sound and after.ply % 2 == 0)

    def view(self, state, seat):
        return [
            hand[: None if at == seat else state.ply // 2] for at, hand in enumerate(state.hands)
        ]


@pytest.mark.parametrize("seed", "abc")
@pytest.mark.parametrize("game", [OpenDice, PrivateDraws, RockPaperScissors])
def test_only_a_game_without_reveals_is_faulted(game, seed):
    assert check_game(game(sound=True), seed=seed, strict=True)
    with pytest.raises(AssertionError, match=r"^The move .* reveals=True\)\.$"):
        check_game(game(sound=False), seed=seed, strict=True)
