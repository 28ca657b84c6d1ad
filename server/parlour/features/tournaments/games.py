"""The rooms in which a tournament's games are played."""

from collections.abc import Sequence

from parlour.features.rooms.room import Policy, Seat
from parlour.features.rooms.seating import RoomPlan
from parlour.features.tournaments.tournament import Entrant, Terms
from parlour.formats.saved_game import FORMAT, SavedGame, find_game
from parlour.games.additions import tournament_options_of
from parlour.games.registry import GAMES

STRICT = Policy(takebacks=False, hints=False, pause=False, abort=False, stand_ins=False)


def has_custom_options(terms: Terms) -> bool:
    game = GAMES.get(terms.game)
    return game is not None and terms.options != tournament_options_of(game)


def plan_for(tournament_id: str, terms: Terms, players: Sequence[Entrant]) -> RoomPlan:
    rules = find_game(terms.game).rules_version
    return RoomPlan(
        SavedGame(FORMAT, terms.game, terms.options, [], rules, seats=2),
        tuple(Seat(p.player, p.name, member=p.member, bot_account=p.bot_account) for p in players),
        control=terms.clock,
        policy=STRICT,
        rated=terms.rated,
        tournament=tournament_id,
        follows=tuple(sorted({p.last_rated for p in players if p.last_rated})),
    )
