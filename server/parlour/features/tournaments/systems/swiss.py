"""FIDE's Dutch system. It takes seconds for a large field, so it runs in a worker."""

from collections.abc import Sequence
from itertools import count

from parlour.features.tournaments.tournament import Pairing, Tournament


def pair(tournament: Tournament, trf_lines: Sequence[str]) -> list[Pairing]:
    """The next round, or nothing if no legal pairing is left. The lines are the players'."""
    # Imported here, since the server's own process would pay a quarter of a second for nothing.
    from py4swiss.engines import DutchEngine
    from py4swiss.engines.common import PairingError
    from py4swiss.trf import ParsedTrf
    from py4swiss.trf.sections import PlayerSection, XSection

    seeded = tournament.seeded()
    seed_of = dict(zip(seeded, count(1)))
    # FIDE lets two meet again after a forfeit, but to players that looks like a fault.
    met = {
        (seed_of[game.entrants[0]], seed_of[game.entrants[1]])
        for game in tournament.games
        if len(game.entrants) == 2
    }
    absent = {seed_of[at] for at, one in enumerate(tournament.entrants) if one.withdrawn}
    report = ParsedTrf(
        player_sections=[PlayerSection.from_string(line) for line in trf_lines],
        x_section=XSection(
            number_of_rounds=tournament.rounds, zeroed_ids=absent, forbidden_pairs=met
        ),
    )
    try:
        pairs = DutchEngine.generate_pairings(report)
    except PairingError:
        return []
    return [
        Pairing(board, tuple(seeded[seed - 1] for seed in (one.white, one.black) if seed))
        for board, one in enumerate(pairs)
    ]
