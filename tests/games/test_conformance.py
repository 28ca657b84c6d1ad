import pytest
from msgspec import ValidationError
from msgspec.structs import replace

from parlour.games import Chance, Hint, Played
from parlour.games.conformance import check_game
from parlour.games.registry import GAMES
from tests.support.sealed_bids import SealedBids

TABLES = [(game, seats) for game in GAMES.values() for seats in sorted({*game.seats})]


@pytest.mark.parametrize("seed", ["a", "b"])
@pytest.mark.parametrize(("game", "seats"), TABLES, ids=lambda value: getattr(value, "id", value))
def test_every_registered_game_conforms(game, seats, seed):
    assert check_game(game, seats=seats, seed=seed, strict=True) is not None


def other_hands(state, viewer):
    hands = [hand if seat == viewer else (1,) * len(hand) for seat, hand in enumerate(state.hands)]
    return replace(state, hands=tuple(hands))


def test_a_game_with_secret_hands_and_simultaneous_moves_conforms():
    game = SealedBids()
    assert game.outcome(check_game(game, scramble=other_hands, strict=True))


def test_a_view_that_leaks_is_caught():
    class Leaky(SealedBids):
        def view(self, state, seat):
            return super().view(state, 0)

    with pytest.raises(AssertionError, match="secret"):
        check_game(Leaky(), scramble=other_hands)


class Stays(SealedBids):
    def withdraw(self, state, seat):
        return Played(state, "resign")


class Misleads(SealedBids):
    def hint(self, state, seat):
        return Hint("card-0")


class DisclosesTooMuch(SealedBids):
    def disclose(self, state):
        return replace(state, scores=(None,) * 3)


class Misplaces(SealedBids):
    def placings(self, state):
        return [2] * len(state.hands)


@pytest.mark.parametrize(
    ("game", "finding"),
    [
        (Stays(), "withdrew"),
        (Misleads(), "hint"),
        (DisclosesTooMuch(), "Expected `int`"),
        (Misplaces(), "placed first"),
    ],
    ids=["withdraw", "hint", "disclose", "placings"],
)
def test_a_fault_in_an_optional_method_is_caught(game, finding):
    with pytest.raises((AssertionError, ValidationError), match=finding):
        check_game(game, strict=isinstance(game, Misplaces))


def test_chance_is_the_same_for_ever():
    assert Chance("seed", "deck", 1).shuffled(range(10)) == [2, 5, 8, 6, 7, 1, 9, 3, 4, 0]
