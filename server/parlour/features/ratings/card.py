"""A member's ratings, and what one game does to them."""

from msgspec.structs import replace

from parlour.features.ratings.glicko import Encounter, Rating, after_idling, after_period
from parlour.features.rooms.effects import GameEnded
from parlour.runtime.stored import Stored


class HistoryEntry(Stored, frozen=True):
    """One rated game. A card's log has them in the order in which they were counted."""

    room: str
    game: str
    ended: int
    """Unix time, in milliseconds."""
    before: float
    after: Rating


class RatingCard(Stored, frozen=True):
    player: str
    ratings: dict[str, Rating] = {}
    """By game."""
    latest: HistoryEntry | None = None
    hidden: bool = False
    """Off the leaderboards, as they are banned."""
    deleted: int = 0
    """The Unix time at which it was emptied, because its member had gone."""

    def of(self, game: str, unix_now: int) -> Rating:
        return after_idling(self.ratings.get(game, Rating()), unix_now)


def count_game(card: RatingCard, end: GameEnded) -> RatingCard:
    """It starts from the card's own rating, so games that overlap all count, in any order."""
    place = end.placings[[seat.player for seat in end.seats].index(card.player)]
    encounters = [
        Encounter(seat.rating.rating, seat.rating.deviation, (place < other) + (place == other) / 2)
        for seat, other in zip(end.seats, end.placings, strict=True)
        if seat.rating and seat.player != card.player
    ]
    before = card.of(end.game, end.began)
    after = replace(
        after_period(before, encounters),
        games=before.games + 1,
        played=max(before.played, end.ended),
    )
    entry = HistoryEntry(end.room, end.game, end.ended, before.rating, after)
    return replace(card, ratings={**card.ratings, end.game: after}, latest=entry)
