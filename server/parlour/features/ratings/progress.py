"""What a profile shows of a member's ratings."""

from collections.abc import Sequence

from msgspec import Struct

from parlour.features.ratings.card import HistoryEntry, RatingCard
from parlour.features.rooms.views import is_provisional

GRAPH_POINTS = 200


class ProfileRating(Struct):
    rating: float
    deviation: float
    volatility: float
    games: int
    provisional: bool


class GraphPoint(Struct):
    games: int
    """How many had been played."""
    time: int
    """Unix time, in milliseconds."""
    rating: float


class Progress(Struct):
    game: str
    rank: int | None
    """Null while the member is banned."""
    best: float
    graph: list[GraphPoint]


def profile_ratings(card: RatingCard, unix_now: int) -> dict[str, ProfileRating]:
    present = {game: card.of(game, unix_now) for game in card.ratings}
    return {
        game: ProfileRating(
            own.rating, own.deviation, own.volatility, own.games, is_provisional(own.deviation)
        )
        for game, own in present.items()
    }


def progress_in(game: str, history: Sequence[HistoryEntry], rank: int | None) -> Progress:
    """A long history is thinned evenly, and keeps its first and last games."""
    ratings = [entry.after for entry in history if entry.game == game]
    kept = {n * (len(ratings) - 1) // (GRAPH_POINTS - 1) for n in range(GRAPH_POINTS)}
    points = (ratings[at] for at in sorted(kept))
    graph = [GraphPoint(own.games, own.played, own.rating) for own in points]
    return Progress(game, rank, max(own.rating for own in ratings), graph)
