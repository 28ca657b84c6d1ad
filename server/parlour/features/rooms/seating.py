"""Opening a room, and who sits where."""

import itertools
from collections.abc import Container, Sequence

import msgspec
from msgspec.structs import replace

from parlour.features.rooms import clock
from parlour.features.rooms.log import Entry, last_of
from parlour.features.rooms.pauses import pause_or_resume_if_agreed
from parlour.features.rooms.play import continue_play
from parlour.features.rooms.rewinding import replayed
from parlour.features.rooms.room import (
    CASUAL,
    COMPUTER,
    Policy,
    Room,
    Seat,
    own_seat,
    require_allowed,
    require_host,
    require_play,
)
from parlour.formats.saved_game import (
    WITHDRAWAL,
    SavedGame,
    TimeControl,
    find_game,
    read_options,
    up_to_date,
)
from parlour.games.registry import GAMES
from parlour.games.skill import skill_at
from parlour.phrase import phrase
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.stored import Stored, pack

REMEMBERED_REMOVALS = 32


class RoomPlan(Stored, frozen=True):
    """All that it takes to open a room."""

    saved: SavedGame
    """The game, its options and seed, and any moves to play on from."""
    seats: tuple[Seat | None, ...]
    host: int = 0
    control: TimeControl | None = None
    local: bool = False
    listed: bool = False
    from_record: bool = False
    chat_off: bool = False
    series: tuple[float, ...] = ()
    policy: Policy = CASUAL
    lobby_penalty: int = 0
    invited: Seat | None = None
    rated: bool = False
    tournament: str = ""
    follows: tuple[str, ...] = ()
    """Rated rooms that its players have just finished, whose results must be rated first."""


def open_room(plan: RoomPlan, now: int, unix_now: int) -> tuple[Room, bytes]:
    """The new room, and its first log entry if it plays on from a record."""
    saved = up_to_date(plan.saved)
    game = find_game(saved.game)
    state, history = replayed(saved)
    if game.outcome(state):
        raise Refusal("bad_record", "That game is over. Play on from an earlier move.")
    if plan.from_record and plan.listed and game.has_secrets(state):
        raise Refusal("bad_options", "You may know this game's secrets, so it can't be listed.")
    moves = tuple((seat, played.move, played.told.move) for seat, played in history)
    if any(move == WITHDRAWAL for _, move, _ in moves):
        raise Refusal("bad_record", "Play on from a move before anyone resigned.")
    room = Room(
        game=game.id,
        rules=game.rules_version,
        options=msgspec.to_builtins(read_options(game, saved.options)),
        seed=saved.seed or "",
        seats=plan.seats,
        host=plan.host,
        state=state,
        created=unix_now,
        updated=now,
        ply=len(moves),
        last=last_of(*history[-1]) if history else None,
        sealed=len(moves),
        clock=clock.new_clock(plan.control, len(plan.seats)) if plan.control else None,
        local=plan.local,
        listed=plan.listed,
        chat_off=plan.chat_off,
        from_record=plan.from_record,
        series=plan.series,
        policy=plan.policy,
        lobby_penalty=plan.lobby_penalty,
        invited=plan.invited,
        rated=plan.rated,
        tournament=plan.tournament,
    )
    return _begin_if_full(room, now), pack(Entry(0, moves)) if moves else b""


def shared_screen(host: Seat, seats: int, names: Sequence[str]) -> tuple[Seat, ...]:
    """Seats for pass-and-play, under the names given, and numbered where none is."""
    if len(names) > seats:
        raise TechnicalRefusal("bad_options", f"There are {len(names)} names for {seats} seats.")
    given = [*(names or [host.name]), *[""] * seats]
    return tuple(replace(host, name=given[at] or f"Player {at + 1}") for at in range(seats))


def join(room: Room, newcomer: Seat, now: int) -> Room:
    player = newcomer.player
    if player in room.removed:
        raise Refusal("room_full", "The host has removed you from this game. You can watch.")
    if not room.seats_of(player):
        return _take_free_seat(room, newcomer, now)
    at, seat = own_seat(room, player)
    return room.with_seat(at, replace(seat, bot=0)) if seat.bot and not room.result else room


def add_bot(room: Room, player: str, level: int, now: int) -> Room:
    require_host(room, player)
    require_allowed(not room.rated, phrase("A game against the computer can't be rated."))
    ids = (f"{COMPUTER}{number}" for number in itertools.count(1))
    name = f"Computer {level}" if skill_at(GAMES[room.game]) == "levels" else "Computer"
    bot = Seat(next(one for one in ids if not room.seats_of(one)), name, bot=level)
    return _take_free_seat(room, bot, now)


def remove_guest(room: Room, player: str, guest: str) -> Room:
    """A person who is removed can't sit down here again. A guest may also name themselves."""
    gives_up = guest == player and room.host not in room.seats_of(player)
    if not gives_up:
        require_host(room, player)
    if room.status != "waiting":
        raise Refusal("not_allowed", "A guest can be removed only before the game begins.")
    if guest == player and not gives_up:
        raise Refusal("not_allowed", "To leave your own room, abort it.")
    for at, seat in room.taken():
        if seat.player == guest:
            removed = (*room.removed, guest) if seat.is_person() and not gives_up else room.removed
            return replace(room.with_seat(at, None), removed=removed[-REMEMBERED_REMOVALS:])
    return room


def stand_in(
    room: Room,
    player: str,
    at: int,
    level: int,
    gone: Sequence[int],
    now: int,
    absent: Container[str] = (),
) -> Room:
    require_play(room, own_seat(room, player)[1])
    require_allowed(room.policy.stand_ins, phrase("This game is played without stand-ins."))
    seat = dict(room.taken()).get(at)
    if seat is None or at not in gone or seat.player == player:
        raise Refusal("not_allowed", "That seat's player has not been gone long enough.")
    return pause_or_resume_if_agreed(room.with_seat(at, replace(seat, bot=level)), now, absent)


def _take_free_seat(room: Room, seat: Seat, now: int) -> Room:
    if room.status != "waiting":
        raise Refusal("room_full", "There is no free seat. You can watch.")
    if room.invited and room.invited.player != seat.player:
        raise kept_for_another()
    return _begin_if_full(replace(room, invited=None).with_seat(room.seats.index(None), seat), now)


def kept_for_another() -> Refusal:
    return Refusal("room_full", "That seat is kept for someone else. You can watch.")


def _begin_if_full(room: Room, now: int) -> Room:
    return room if None in room.seats else continue_play(room, now)
