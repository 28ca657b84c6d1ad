"""Berger tables."""

from parlour.features.tournaments.tournament import Pairing, Tournament


def count_rounds(players: int, *, twice: bool = False) -> int:
    """In which everyone meets everyone. An odd field needs one more, for its byes."""
    return (players - 1 + players % 2) * (2 if twice else 1)


def pair(tournament: Tournament, number: int) -> list[Pairing]:
    """Round `number`, from 1. Those who have withdrawn keep their place in the table."""
    seeded = tournament.seeded()
    circle = count_rounds(len(seeded))
    cycle, step = divmod(number - 1, circle)
    # All but the last stand in a circle. In an odd field there is no last, and that is the bye.
    pivot = step * (circle + 1) // 2 % circle
    pairs = [(pivot, circle) if step % 2 == 0 else (circle, pivot)]
    pairs += [((pivot + n) % circle, (pivot - n) % circle) for n in range(1, (circle + 1) // 2)]
    seated = [
        tuple(seeded[at] for at in (pair[::-1] if cycle else pair) if at < len(seeded))
        for pair in pairs
    ]
    return [Pairing(*one) for one in enumerate(sorted(seated, key=len, reverse=True))]
