"""A seeded bracket. A match is all the games on one board in one round."""

from collections.abc import Sequence

from parlour.features.tournaments.tournament import DRAW, WINS, Game, Pairing, Tournament

MOST_DRAWS = 3


def count_rounds(players: int) -> int:
    return (players - 1).bit_length()


def pair(tournament: Tournament, number: int) -> list[Pairing]:
    """A board that nobody has reached is left out."""
    seeded = tournament.seeded()
    if number == 1:
        seeds = _bracket(2**tournament.rounds)
        slots = {slot: seeded[seed] for slot, seed in enumerate(seeds) if seed < len(seeded)}
    else:
        slots = winners(tournament, number - 1)
    boards: dict[int, list[int]] = {}
    for slot, entrant in sorted(slots.items()):
        boards.setdefault(slot // 2, []).append(entrant)

    def claim_to_seat_0(entrant: int) -> tuple[int, int]:
        had = sum(game.entrants[0] == entrant for game in tournament.games if game.room)
        return had, seeded.index(entrant)

    return [Pairing(at, tuple(sorted(both, key=claim_to_seat_0))) for at, both in boards.items()]


def _bracket(size: int) -> list[int]:
    """Seeds from 0, in an order in which the better two of any part of it meet last."""
    if size == 1:
        return [0]
    return [seed for better in _bracket(size // 2) for seed in (better, size - 1 - better)]


def _matches(tournament: Tournament, number: int) -> dict[int, list[Game]]:
    matches: dict[int, list[Game]] = {}
    for game in tournament.games_in(number):
        matches.setdefault(game.board, []).append(game)
    return matches


def replays(tournament: Tournament) -> list[Pairing]:
    """The drawn matches of the latest round that go on, with seats swapped."""
    return [
        Pairing(board, games[-1].entrants[::-1])
        for board, games in _matches(tournament, tournament.round).items()
        if _is_level(games) and len(games) < MOST_DRAWS
    ]


def _is_level(games: Sequence[Game]) -> bool:
    return all(game.marks == DRAW * 2 for game in games)


def winners(tournament: Tournament, number: int) -> dict[int, int]:
    """By board. A match has none while it goes on, nor if neither player came."""
    found, seeded = {}, tournament.seeded()
    for board, games in _matches(tournament, number).items():
        if _is_level(games):
            found[board] = min(games[0].entrants, key=seeded.index)
            continue
        deciding = next(game for game in games if game.marks != DRAW * 2)
        for entrant in deciding.entrants:
            if deciding.mark_of(entrant) in WINS:
                found[board] = entrant
    return found


def rounds_reached(tournament: Tournament) -> list[int]:
    """The winner of the final has reached one more. A correction undoes no later round."""
    reached = [0] * len(tournament.entrants)
    for game in tournament.games:
        for entrant in game.entrants:
            reached[entrant] = game.round
    for entrant in winners(tournament, tournament.round).values():
        reached[entrant] += 1
    return reached
