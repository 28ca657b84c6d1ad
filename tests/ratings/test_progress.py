from parlour.features.ratings.card import HistoryEntry
from parlour.features.ratings.glicko import Rating
from parlour.features.ratings.progress import progress_in


def test_a_long_history_is_thinned_but_keeps_its_ends_and_its_best():
    history = [
        HistoryEntry("room", game, 0, 0, Rating(peak if n == 2 else 1500, games=n))
        for n in range(1, 1001)
        for game, peak in (("kalah", 1900), ("oware", 2000))
    ]
    progress = progress_in("kalah", history, None)
    games = [point.games for point in progress.graph]
    assert (len(games), games[:2], games[-1], progress.best) == (200, [1, 6], 1000, 1900)
