"""Which games can be rated."""

from collections.abc import Iterable

from parlour.features.rooms.room import Seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import find_game, read_options
from parlour.games.additions import tournament_options_of
from parlour.refusal import Refusal


def require_ratable(plan: RoomPlan) -> None:
    """Refuses with the reason. The plan's seats may still be free."""
    if plan.local:
        raise Refusal("bad_options", "A game on a shared screen can't be rated.")
    if plan.from_record or plan.saved.moves:
        raise Refusal("bad_options", "A game that plays on from a record can't be rated.")
    if len(plan.seats) < 2:
        raise Refusal("bad_options", "A solo game can't be rated.")
    game = find_game(plan.saved.game)
    standard = [read_options(game, {}), read_options(game, tournament_options_of(game))]
    if read_options(game, plan.saved.options) not in standard:
        raise Refusal("bad_options", "A rated game is played with the standard options.")
    require_members(plan.seats)


def require_members(seats: Iterable[Seat | None]) -> None:
    for seat in filter(None, seats):
        if not seat.is_person():
            raise Refusal("not_allowed", "A game against the computer can't be rated.")
        if not seat.member:
            raise Refusal("members_only", "Only members play rated games. Sign in or register.")
