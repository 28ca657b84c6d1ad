"""A Kalah room in the classic API's terms."""

from contextlib import suppress
from hashlib import sha256
from typing import Annotated, Any, Literal, get_args
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from parlour.features.rooms import play
from parlour.features.rooms.room import Room, Seat, own_seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import new_saved_game
from parlour.games.kalah import Kalah, State
from parlour.refusal import Refusal, TechnicalRefusal

Player = Literal["PLAYER_1", "PLAYER_2"]
Place = Literal[
    "PLAYER_ONE_PIT_A",
    "PLAYER_ONE_PIT_B",
    "PLAYER_ONE_PIT_C",
    "PLAYER_ONE_PIT_D",
    "PLAYER_ONE_PIT_E",
    "PLAYER_ONE_PIT_F",
    "PLAYER_ONE_PIT_BIG",
    "PLAYER_TWO_PIT_U",
    "PLAYER_TWO_PIT_V",
    "PLAYER_TWO_PIT_W",
    "PLAYER_TWO_PIT_X",
    "PLAYER_TWO_PIT_Y",
    "PLAYER_TWO_PIT_Z",
    "PLAYER_TWO_PIT_BIG",
]
PLAYERS: tuple[Player, ...] = get_args(Player)
PLACES: tuple[Place, ...] = get_args(Place)
HALF = len(PLACES) // 2
NAME_OR_INDEX = {"anyOf": [{"enum": PLACES}, {"type": "integer", "minimum": 0, "maximum": 13}]}
INDEXES = {key: index for index, name in enumerate(PLACES) for key in (name, str(index))}


class ClassicPit(Struct, rename="camel"):
    pit_place: Place
    stones: int


class ClassicGame(Struct, rename="camel"):
    game_id: UUID
    pits: list[ClassicPit]
    player: Player
    player_winner: Player | None


class ClassicMove(Struct, rename="camel"):
    game_id: str
    selected_pit: Annotated[Any, Meta(extra_json_schema=NAME_OR_INDEX)] = msgspec.UNSET
    """Checked later, since any wrong value has its own message."""


class ClassicError(Struct, rename="camel"):
    error_message: str
    http_status: int


def _digest(purpose: str, game_id: UUID) -> str:
    """Spectators see a room's id and its players' ids, so neither may lead back to the game's."""
    return sha256(f"classic {purpose} {game_id}".encode()).hexdigest()[:32]


def room_id_of(game_id: UUID) -> str:
    return _digest("room", game_id)


def _side(game_id: UUID, seat: int) -> int:
    """Seat 0 always starts, so a random bit of the game's id says which player has it."""
    return seat ^ (game_id.int & 1)


def unknown_game() -> Refusal:
    return TechnicalRefusal(
        "no_such_room", "There is no game with this gameId. It may be over or deleted."
    )


def read_id(text: str) -> UUID:
    with suppress(ValueError):
        return UUID(text.strip())
    raise unknown_game()


def running(room: Room | None) -> Room:
    if room is None or room.status == "over":
        raise unknown_game()
    return room


def show(game_id: UUID, room: Room) -> ClassicGame:
    state: State = room.state
    shift = HALF * _side(game_id, 0)
    ring = state.ring[shift:] + state.ring[:shift]
    pits = [ClassicPit(place, stones) for place, stones in zip(PLACES, ring, strict=True)]
    winner = PLAYERS[_side(game_id, room.result.winners[0])] if room.result else None
    return ClassicGame(game_id, pits, PLAYERS[_side(game_id, state.turn)], winner)


def sow(room: Room, game_id: UUID, selected: object, now: int) -> Room:
    index = INDEXES.get(str(selected).strip().upper()) if isinstance(selected, int | str) else None
    if index is None:
        raise TechnicalRefusal("bad_message", "The selected index is not within the game range!")
    side, pit = divmod(index, HALF)
    at, seat = own_seat(room, _digest("player", game_id))
    if pit == HALF - 1:
        raise TechnicalRefusal(
            "not_allowed", "Please use another Pit! The Big one is not allowed to be used"
        )
    if side != _side(game_id, at):
        raise TechnicalRefusal("not_allowed", "Please choose your pits!")
    if not room.state.ring[at * HALF + pit]:
        raise TechnicalRefusal(
            "not_allowed", "The selected pit is empty. Please choose one with stones!"
        )
    return play.move(room, seat.player, at, seat.seq, str(pit + 1), now)


def plan_for(game_id: UUID, stones: int, seed: str) -> RoomPlan:
    options = {"stones": stones, "capture": "nonempty", "tie": "finisher"}
    player = _digest("player", game_id)
    seats = tuple(Seat(player, f"Player {_side(game_id, seat) + 1}") for seat in (0, 1))
    return RoomPlan(new_saved_game(Kalah.id, options, None, seed), seats, local=True)
