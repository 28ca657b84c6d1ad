"""FIDE's Tournament Report File (TRF16), with seat 0 as white. Its fields have fixed columns."""

from datetime import UTC, datetime
from itertools import count

from msgspec.structs import replace

from parlour.features.tournaments.standings import standings
from parlour.features.tournaments.tournament import BYE, Game, Tournament, games_by_entrant

NOT_PAIRED = "0000 - Z"
NAME_COLUMNS, HIGHEST_RATING = 33, 9999


def report(tournament: Tournament) -> str:
    """A round that is still being played is left out, since the format has no mark for that."""
    if any(tournament.unfinished()):
        done = tuple(game for game in tournament.games if game.round < tournament.round)
        tournament = replace(tournament, games=done, round=tournament.round - 1)
    terms, clock = tournament.terms, tournament.terms.clock
    header = {
        "012": terms.name,
        "042": _date(tournament.began),
        "052": _date(tournament.ends),
        "062": len(tournament.entrants),
        "092": "Individual: Swiss-System" if terms.system == "swiss" else "Individual: Round-Robin",
        "102": tournament.director.name,
        "122": f"{clock.days} d/move" if clock.days else f"{clock.initial:g}+{clock.increment:g}",
    }
    lines = [f"{code} {value}" for code, value in header.items() if value]
    lines += [*player_lines(tournament), f"XXR {tournament.rounds}", "XXC white1"]
    return "".join(f"{line}\r\n" for line in lines)


def _date(time: int | None) -> str:
    return datetime.fromtimestamp(time / 1000, UTC).strftime("%Y/%m/%d") if time else ""


def player_lines(tournament: Tournament) -> list[str]:
    """In the order of the seeds."""
    seed_of = dict(zip(tournament.seeded(), count(1)))
    played = games_by_entrant(tournament, tournament.games)

    def result(at: int, game: Game | None) -> str:
        if game is None:
            return NOT_PAIRED
        if (other := game.opponent_of(at)) is None:
            scores = game.marks == BYE and tournament.terms.system == "swiss"
            return f"0000 - {BYE}" if scores else NOT_PAIRED
        return f"{seed_of[other]:4} {'wb'[game.entrants.index(at)]} {game.mark_of(at)}"

    lines = []
    for row in sorted(standings(tournament), key=lambda row: row.seed):
        entrant = tournament.entrants[row.entrant]
        by_round = {game.round: game for game in played[row.entrant]}
        rounds = range(1, tournament.round + 1)
        results = "".join(f"  {result(row.entrant, by_round.get(number))}" for number in rounds)
        name = entrant.name[:NAME_COLUMNS]
        rating = min(max(0, entrant.rating), HIGHEST_RATING) if entrant.member else ""
        lines.append(
            f"001 {row.seed:4}      {name:{NAME_COLUMNS}} {rating:4} {'':26} "
            f"{row.points:4.1f} {row.rank:4}{results}"
        )
    return lines
