"""A tournament as it is shown: whole over HTTP, and a part of it on the socket."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import asdict, replace

from parlour.features.tournaments import messages as m
from parlour.features.tournaments.entering import why_closed
from parlour.features.tournaments.games import has_custom_options
from parlour.features.tournaments.standings import Row, standings, worth
from parlour.features.tournaments.systems import arena, round_robin
from parlour.features.tournaments.tournament import Entrant, Game, Tournament

RESULTS_SHOWN = 30
QUICK_GAMES = 1000
"""To go through more is heavy work."""
WINDOWS_KEPT = 32
"""A follower can ask for any rows, and a finished tournament's snapshot is never replaced."""


def _number(value: float) -> float:
    """Whole numbers are sent as integers."""
    return int(value) if value == int(value) else value


def person(entrant: Entrant) -> m.Person:
    return m.Person(
        entrant.player, entrant.name, entrant.member, entrant.bot_account, entrant.namesake
    )


def summary(tournament: Tournament) -> m.Summary:
    terms = tournament.terms
    return m.Summary(
        tournament=tournament.id,
        name=terms.name,
        game=terms.game,
        system=terms.system,
        status=tournament.status,
        clock=terms.clock,
        rated=terms.rated,
        listed=terms.listed,
        director=person(tournament.director),
        entrants=len(tournament.entrants),
        round=tournament.round,
        rounds=tournament.rounds or None,
        twice=terms.twice,
        minutes=_number(terms.length / 60_000) or None,
        starts=tournament.starts,
        began=tournament.began,
        ends=tournament.ends,
        ending=tournament.ending,
    )


def _progress(tournament: Tournament, version: int, now: int) -> dict[str, Any]:
    unfinished, pause = sum(1 for _ in tournament.unfinished()), tournament.terms.pause
    progress = m.Progress(
        **asdict(summary(tournament)),
        version=version,
        now=now,
        pause=None if pause is None else _number(pause / 1000),
        held=tournament.held,
        waiting_for=_waiting_for(tournament),
        next_round=tournament.next_round,
        running=unfinished if tournament.status == "playing" else 0,
        played=tournament.paired - unfinished,
        open=why_closed(tournament) is None,
        custom=has_custom_options(tournament.terms),
    )
    return asdict(progress)


def _waiting_for(tournament: Tournament) -> m.Wait | None:
    if tournament.status == "over":
        return None
    if tournament.status == "waiting":
        return "start" if tournament.starts and not tournament.held else "director"
    if tournament.is_arena():
        return "end"
    if any(tournament.unfinished()):
        return "games"
    return "pairing" if tournament.is_pairing else "pause" if tournament.next_round else "director"


def standing(tournament: Tournament, row: Row) -> m.Standing:
    entrant, system = tournament.entrants[row.entrant], tournament.terms.system
    is_out = (
        system == "knockout"
        and 0 < row.points <= tournament.round
        and not any(row.entrant in game.entrants for game in tournament.unfinished())
    )
    return m.Standing(
        rank=row.rank,
        seed=row.seed,
        player=entrant.player,
        name=entrant.name,
        points=_number(row.points),
        tiebreaks={name: _number(value) for name, value in row.tiebreaks.items()},
        results=row.marks[-RESULTS_SHOWN:],
        member=entrant.member,
        bot_account=entrant.bot_account,
        rating=entrant.rating if entrant.member else None,
        withdrawn=entrant.withdrawn,
        doubled=system == "arena" and arena.is_doubled(arena.tally(row.marks)),
        eliminated=is_out,
        namesake=entrant.namesake,
    )


def _game(
    tournament: Tournament, game: Game, points: Sequence[float] | None = None
) -> m.TournamentGame:
    points = points or [worth(tournament, mark) for mark in game.marks]
    return m.TournamentGame(
        round=game.round,
        room=game.room,
        players=[tournament.entrants[at].player for at in game.entrants],
        points=list(points) or None,
        board=game.board,
        results=game.marks,
        overruled=game.overruled,
    )


def named_game(
    tournament: Tournament, game: Game, points: Sequence[float] | None = None
) -> m.TournamentGame:
    seats = [person(tournament.entrants[at]) for at in game.entrants]
    return replace(_game(tournament, game, points), seats=seats)


def all_games(tournament: Tournament, log: Sequence[bytes]) -> list[Game]:
    return sorted([*arena.games_in(log), *tournament.games], key=lambda game: game.round)


def arena_points(tournament: Tournament, games: Sequence[Game]) -> dict[Game, list[float]]:
    """What each of an arena's finished games gave, which depends on its players' games before."""
    points: dict[Game, list[float]] = {}
    tallies = [arena.tally("")] * len(tournament.entrants)
    for game in games if tournament.is_arena() else ():
        if game.marks:
            for at in game.entrants:
                tallies[at] = arena.tally_after(tallies[at], game.mark_of(at))
            points[game] = [tallies[at].last for at in game.entrants]
    return points


def whole(
    tournament: Tournament, log: Sequence[bytes], version: int, now: int
) -> m.WholeTournament:
    games = all_games(tournament, log)
    points = arena_points(tournament, games)
    return m.WholeTournament(
        **_progress(tournament, version, now),
        options=tournament.terms.options,
        standings=[standing(tournament, row) for row in standings(tournament)],
        games=[_game(tournament, game, points.get(game)) for game in games],
    )


class Snapshot:
    """One version of a tournament, with all that its followers' frames have in common."""

    def __init__(self, tournament: Tournament, version: int) -> None:
        self.tournament, self.version = tournament, version
        self._rows = standings(tournament)
        entrants = tournament.entrants
        self._row_of = {entrants[row.entrant].player: at for at, row in enumerate(self._rows)}
        latest = (
            tournament.games if tournament.is_arena() else tournament.games_in(tournament.round)
        )
        # A game is shown once its room is there. A knockout's replay takes the place of its draw.
        shown = (game for game in latest if game.is_open or game.marks)
        self._game_of = {at: game for game in shown for at in game.entrants}
        self._windows: dict[tuple[int, int], m.TournamentFrame] = {}

    def frame(self, player: str, start: int, count: int, now: int) -> m.TournamentFrame:
        if (start, count) not in self._windows:
            if len(self._windows) >= WINDOWS_KEPT:
                self._windows.clear()
            self._windows[start, count] = self._window(start, count)
        return replace(self._windows[start, count], now=now, you=self._own(player))

    def _window(self, start: int, count: int) -> m.TournamentFrame:
        rows = self._rows[start : start + count]
        games = {game: None for row in rows if (game := self._game_of.get(row.entrant))}
        return m.TournamentFrame(
            **self._progress,
            start=start,
            standings=[standing(self.tournament, row) for row in rows],
            games=[named_game(self.tournament, game) for game in games],
            you=None,
        )

    def _own(self, player: str) -> m.Own | None:
        if (at := self._row_of.get(player)) is None:
            return None
        row = self._rows[at]
        game, opponent = self._game_of.get(row.entrant), self._next_opponents.get(row.entrant)
        named = named_game(self.tournament, game) if game else None
        return m.Own(standing(self.tournament, row), at, named, opponent)

    @cached_property
    def _progress(self) -> dict[str, Any]:
        return _progress(self.tournament, self.version, 0)

    @cached_property
    def _next_opponents(self) -> dict[int, m.Person]:
        tournament = self.tournament
        has_more = tournament.status == "playing" and tournament.round < tournament.rounds
        if tournament.terms.system != "round_robin" or not has_more:
            return {}
        pairs = [one.entrants for one in round_robin.pair(tournament, tournament.round + 1)]
        return {
            at: person(tournament.entrants[other])
            for both in pairs
            for at, other in zip(both, both[::-1], strict=True)
            if at != other
        }
