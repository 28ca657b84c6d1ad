from itertools import permutations

from msgspec.structs import replace
from pytest import approx

from parlour.features.ratings.card import RatingCard, count_game
from parlour.features.ratings.glicko import Encounter, Rating, after_idling, after_period
from parlour.features.rooms.effects import GameEnded
from parlour.features.rooms.room import CASUAL, Seat, SeatRating

DAY = 86_400_000


def ended(placings, ratings=None, room="room", began=0, end=0):
    """The players are a, b, c and d."""
    ratings = ratings or [(1500, 350)] * len(placings)
    seats = tuple(
        Seat(n, n, rating=SeatRating(*own)) for n, own in zip("abcd", ratings, strict=False)
    )
    return GameEnded(
        room,
        "kalah",
        seats,
        "finished",
        (),
        (),
        placings,
        began,
        end,
        {},
        None,
        CASUAL,
        False,
        False,
    )


def figures(own):
    return round(own.rating, 2), round(own.deviation, 2), round(own.volatility, 6)


def test_the_example_of_the_paper():
    results = [Encounter(1400, 30, 1), Encounter(1550, 100, 0), Encounter(1700, 300, 0)]
    assert figures(after_period(Rating(1500, 200), results)) == (1464.05, 151.52, 0.059996)


def test_two_new_members():
    winner, loser = (count_game(RatingCard(n), ended((1, 2))).ratings["kalah"] for n in "ab")
    assert (figures(winner), figures(loser)) == ((1662.31, 290.32, 0.06), (1337.69, 290.32, 0.06))


def test_each_pair_of_placings_is_a_result_of_one_period():
    game = ended((3, 4, 1, 2), [(1500, 200), (1400, 30), (1550, 100), (1700, 300)])
    own = count_game(RatingCard("a", {"kalah": Rating(1500, 200)}), game).ratings["kalah"]
    assert (figures(own), own.games) == ((1464.05, 151.52, 0.059996), 1)
    assert count_game(RatingCard("a"), ended((1, 1))).ratings["kalah"].rating == 1500


def test_an_upset_raises_the_volatility():
    assert after_period(Rating(1000, 50), [Encounter(2400, 50, 1)] * 3).volatility > 0.06002


def test_the_deviation_grows_with_each_whole_five_idle_days_up_to_350():
    own = Rating(1500, 50, played=DAY)
    grown = [
        after_idling(own, now).deviation for now in (0, 6 * DAY - 1, 6 * DAY, 15 * DAY, 10**13)
    ]
    assert grown == approx([50, 50, 51.075, 52.128, 350], abs=0.001)


def test_a_game_starts_from_the_deviation_that_idling_left_when_it_began():
    card = RatingCard("a", {"kalah": Rating(1500, 50)})
    idle = replace(card, ratings={"kalah": Rating(1500, 51.0748)})
    late = count_game(card, ended((1, 2), began=5 * DAY, end=50 * DAY)).ratings["kalah"]
    assert figures(late) == figures(count_game(idle, ended((1, 2))).ratings["kalah"])
    assert late.played == 50 * DAY


def test_games_that_overlap_all_count_in_any_order():
    for games in permutations([ended((1, 2), room=f"r{n}", end=n) for n in range(3)]):
        card = RatingCard("a")
        for game in games:
            before, card = card.of("kalah", 0).rating, count_game(card, game)
            assert card.latest.before == before < card.latest.after.rating
        assert (card.ratings["kalah"].games, card.ratings["kalah"].played) == (3, 2)


def test_a_win_with_a_huge_lead_changes_nothing():
    after = after_period(Rating(9000, 100), [Encounter(1000, 50, 1)])
    assert (after.rating, after.volatility) == approx((9000, 0.06))
