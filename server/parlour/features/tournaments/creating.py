"""The `create_tournament` request."""

import msgspec
from msgspec.structs import replace

from parlour.features.ratings.eligibility import require_ratable
from parlour.features.rooms.clock import DAY, new_clock
from parlour.features.rooms.live import LiveRooms
from parlour.features.tournaments.games import plan_for
from parlour.features.tournaments.messages import CreateTournament
from parlour.features.tournaments.tournament import Entrant, Terms, Tournament
from parlour.formats.saved_game import find_game, read_options
from parlour.games.additions import tournament_options_of
from parlour.games.game import AnyGame
from parlour.phrase import extracted
from parlour.refusal import Refusal
from parlour.runtime.ids import new_id, new_seed
from parlour.user_text import printable

MAX_NAME = 60
FURTHEST_START = 366 * DAY
EARLIEST_START = 3_600_000
"""A start that is a little in the past means now, since the director's clock may be off."""
LONGEST_LIVE_ARENA = 12 * 60


async def new_tournament(
    request: CreateTournament, director: Entrant, rooms: LiveRooms, now: int
) -> Tournament:
    terms, starts = _terms(request), request.starts
    if request.system == "swiss" and request.rounds is None:
        raise Refusal("bad_options", "A Swiss tournament needs a number of rounds.")
    if starts is not None and starts < now - EARLIEST_START:
        raise Refusal("bad_options", "That start is in the past.")
    if starts is not None and starts > now + FURTHEST_START:
        raise Refusal("bad_options", "A tournament must start within a year.")
    if terms.rated and not director.member:
        raise Refusal("members_only", "Only a member can make a rated tournament.")
    rounds = request.rounds if request.system == "swiss" and request.rounds else 0
    tournament = Tournament(new_id(), terms, director, max(now, starts or 0), starts, rounds)
    # One game is set up now, so that bad options are refused here and not in the first round.
    plan = plan_for(tournament.id, terms, [director, director])
    if terms.rated:
        require_ratable(plan)
    await rooms.kind.set_up(replace(plan, rated=False, saved=replace(plan.saved, seed=new_seed())))
    return tournament


def _terms(request: CreateTournament) -> Terms:
    game, is_arena = find_game(request.game), request.system == "arena"
    if not game.seats[0] <= 2 <= game.seats[1]:
        raise Refusal("bad_options", "{game} is not a game for two.", game=extracted(game.name))
    if not (name := printable(request.name, "name", MAX_NAME)):
        raise Refusal("bad_options", "A tournament needs a name.")
    if is_arena and request.minutes is None:
        raise Refusal("bad_options", "An arena needs a length in minutes.")
    is_live = not new_clock(request.clock, seats=0).per_move
    if is_arena and is_live and (request.minutes or 0) > LONGEST_LIVE_ARENA:
        raise Refusal(
            "bad_options",
            "An arena with live clocks lasts at most {hours} hours.",
            hours=LONGEST_LIVE_ARENA // 60,
        )
    return Terms(
        name,
        game.id,
        request.system,
        request.clock,
        {**_changed_options(game, request.options or {}), **tournament_options_of(game)},
        request.rated,
        request.listed,
        twice=request.twice and request.system == "round_robin",
        length=max(1, round(60_000 * (request.minutes or 0))) if is_arena else 0,
        pause=None if request.pause is None else round(1000 * request.pause),
    )


def _changed_options(game: AnyGame, options: dict[str, object]) -> dict[str, object]:
    chosen, defaults = (msgspec.to_builtins(read_options(game, one)) for one in (options, {}))
    return {name: value for name, value in chosen.items() if value != defaults.get(name)}
