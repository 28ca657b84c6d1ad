"""Points, tie-breaks and ranks. They are worked out from the games, and never stored."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.features.tournaments.systems import arena, knockout
from parlour.features.tournaments.tournament import (
    BYE,
    DRAW,
    FORFEIT,
    WALKOVER,
    WIN,
    WINS,
    Game,
    Tournament,
    games_by_entrant,
)

BRIGHTWELL_FACTOR, SQUARES = 6, 64


class Row(NamedTuple):
    entrant: int
    rank: int
    seed: int
    points: float
    tiebreaks: dict[str, float]
    marks: str


class _Scores(NamedTuple):
    """Each list has a value for each entrant."""

    points: Sequence[float]
    tiebreaks: dict[str, Sequence[float]]
    marks: Sequence[str]


def standings(tournament: Tournament) -> list[Row]:
    """Those who are level on everything share a rank, and are listed by seed."""
    scores = _arena_scores(tournament) if tournament.is_arena() else _scores_by_round(tournament)
    keys = list(zip(scores.points, *scores.tiebreaks.values(), strict=True))
    seeded = list(enumerate(tournament.seeded(), 1))
    rows: list[Row] = []
    for seed, at in sorted(seeded, key=lambda one: keys[one[1]], reverse=True):
        rank = rows[-1].rank if rows and keys[rows[-1].entrant] == keys[at] else len(rows) + 1
        tiebreaks = dict(zip(scores.tiebreaks, keys[at][1:], strict=True))
        rows.append(Row(at, rank, seed, keys[at][0], tiebreaks, scores.marks[at]))
    return rows


def worth(tournament: Tournament, mark: str) -> float:
    """A game's points, outside an arena."""
    if mark == BYE and tournament.terms.system == "round_robin":
        return 0
    return 1 if mark in WINS else 0.5 if mark == DRAW else 0


def _arena_scores(tournament: Tournament) -> _Scores:
    sheets = [arena.sheet_of(one) for one in tournament.entrants]
    return _Scores(
        [arena.tally(sheet.marks).points for sheet in sheets],
        {"performance": [arena.performance(sheet) for sheet in sheets]},
        [sheet.marks for sheet in sheets],
    )


def _scores_by_round(tournament: Tournament) -> _Scores:
    played = games_by_entrant(tournament, [game for game in tournament.games if game.marks])
    marks = ["".join(game.mark_of(at) for game in own) for at, own in enumerate(played)]
    if tournament.terms.system == "knockout":
        return _Scores(knockout.rounds_reached(tournament), {}, marks)
    points = [sum(worth(tournament, mark) for mark in own) for own in marks]
    # For each entrant: each opponent, with the points scored against them.
    met = [
        [
            (other, worth(tournament, game.mark_of(at)))
            for game in own
            if (other := game.opponent_of(at)) is not None
        ]
        for at, own in enumerate(played)
    ]
    tiebreaks: dict[str, Sequence[float]] = {}
    if tournament.terms.game == "reversi":
        tiebreaks["brightwell"] = _brightwell(tournament, played, points)
    if tournament.terms.system == "swiss":
        tiebreaks["buchholz"] = [sum(points[other] for other, _ in own) for own in met]
    tiebreaks["sonneborn_berger"] = [sum(points[other] * won for other, won in own) for own in met]
    if tournament.terms.system == "round_robin":
        level = list(zip(points, *tiebreaks.values(), strict=True))
        tiebreaks["direct_encounter"] = [
            sum(won for other, won in own if level[other] == level[at])
            for at, own in enumerate(met)
        ]
    return _Scores(points, tiebreaks, marks)


def _brightwell(
    tournament: Tournament, played: Sequence[Sequence[Game]], points: Sequence[float]
) -> list[float]:
    dropped_out = _dropped_out(tournament)

    def share(at: int, game: Game) -> float:
        other, mark = game.opponent_of(at), game.mark_of(at)
        if mark == FORFEIT:
            return 0
        if other is None or other in dropped_out or mark == WALKOVER or not game.scores:
            return SQUARES // 2 + BRIGHTWELL_FACTOR * points[at]
        empty = SQUARES - sum(game.scores)
        gained = empty if mark == WIN else empty / 2 if mark == DRAW else 0
        return game.scores[game.entrants.index(at)] + gained + BRIGHTWELL_FACTOR * points[other]

    return [sum(share(at, game) for game in own) for at, own in enumerate(played)]


def _dropped_out(tournament: Tournament) -> set[int]:
    """Leaving after one's last game doesn't count, or it would be a way to change others' ranks."""
    latest = tournament.games_in(tournament.round)
    took_part = {at for game in latest for at in game.entrants if game.mark_of(at) != FORFEIT}
    return {at for at, one in enumerate(tournament.entrants) if one.withdrawn} - took_part
