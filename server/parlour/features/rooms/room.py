"""A room is a value. A request turns it into the next one, or is refused."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import force_setattr, replace

from parlour.features.rooms.clock import Clock
from parlour.features.rooms.messages import Departure, OfferKind, Status
from parlour.formats.saved_game import Result, upgraded_move, upgrades_from
from parlour.games.additions import has_own_boards
from parlour.games.game import AnyGame
from parlour.games.registry import GAMES, WITH_POSITIONS
from parlour.games.states import read_state
from parlour.phrase import Phrase
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored, unpack, unreadable
from parlour.web.access import Identity

COMPUTER = "bot-"
"""Starts a computer player's id. A person's is all hexadecimal."""


class SeatRating(Stored, frozen=True):
    rating: float
    deviation: float


class RatingChange(Stored, frozen=True):
    before: float
    """Not the seat's rating, if another game of theirs has ended meanwhile."""
    after: float
    deviation: float


class Seat(Stored, frozen=True):
    player: str
    name: str
    seq: int = 0
    moved: int | None = None
    """The time of this seat's latest move."""
    bot: int = 0
    """The level at which the computer plays this seat: its own, or standing in for a person."""
    out: bool = False
    hints: int = 0
    """How many it has asked for, where it has rivals."""
    first_seq: int = 0
    """Its `seq` when the room was last started over."""
    departure: Departure | None = None
    member: str = ""
    """A username."""
    bot_account: bool = False
    rating: SeatRating | None = None
    """Only in a rated room: as play began."""
    rating_change: RatingChange | None = None
    came: bool = False
    """In a tournament: its player has been in the room."""

    def afresh(self, seq: int) -> "Seat":
        """The same player at the start of another game."""
        bot = 0 if self.is_person() else self.bot
        return replace(
            self,
            seq=seq,
            first_seq=seq,
            moved=None,
            bot=bot,
            out=False,
            hints=0,
            departure=None,
            rating=None,
            rating_change=None,
        )

    def is_person(self) -> bool:
        return not self.player.startswith(COMPUTER)


def seat_for(who: Identity) -> Seat:
    return Seat(who.player, who.name, member=who.member, bot_account=who.role == "bot")


class Last(Stored, frozen=True):
    seat: int
    move: str
    events: Sequence[Any]
    told_move: str
    told_events: Sequence[Any]


class Offer(Stored, frozen=True):
    kind: OfferKind
    seats: tuple[int, ...]
    """Who has agreed. The first made the offer."""
    since: int | None = None


class Declined(Stored, frozen=True):
    kind: OfferKind
    seat: int


class Rematch(Stored, frozen=True):
    room: str
    announced: bool
    """That room is there, so viewers are told of it."""


class Policy(Stored, frozen=True):
    """What the players may ask for. A rated or tournament game turns some of it off."""

    takebacks: bool = True
    hints: bool = True
    pause: bool = True
    abort: bool = True
    chat: bool = True
    stand_ins: bool = True

    def forbidden(self) -> list[str]:
        return [name for name in self.__struct_fields__ if not getattr(self, name)]


CASUAL = Policy()


class StoredResult(Result, frozen=True, forbid_unknown_fields=True):
    """An uploaded Result may have more fields, but a stored one must be read whole."""


class Room(Stored, frozen=True):
    game: str
    rules: int
    options: dict[str, Any]
    seed: str
    seats: tuple[Seat | None, ...]
    host: int
    state: Any
    created: int
    """Unix time, like `began` and `ended`. The rest are service time. All are milliseconds."""
    updated: int
    """When the room was made, or play last began, moved or ended."""
    status: Status = "waiting"
    to_move: tuple[int, ...] = ()
    ply: int = 0
    last: Last | None = None
    started: int | None = None
    moved: int | None = None
    result: StoredResult | None = None
    resumed: int = 0
    """When play began, or last went on after a pause or a takeback."""
    clock: Clock | None = None
    paused: bool = False
    offers: tuple[Offer, ...] = ()
    sealed: int = 0
    """No takeback may go before this ply."""
    rewinds: int = 0
    local: bool = False
    listed: bool = False
    chat_off: bool = False
    from_record: bool = False
    series: tuple[float, ...] = ()
    rematch: Rematch | None = None
    began: int | None = None
    ended: int | None = None
    """A room of format 1 may lack these two."""
    policy: Policy = CASUAL
    log_rules: int = 0
    """Once the room has been upgraded: the rules of the log entries that don't name their own."""
    paused_at: int | None = None
    paused_for: int = 0
    """The length of the pauses that have ended, since the first move."""
    removed: tuple[str, ...] = ()
    """The players whom the host has sent away."""
    lobby_penalty: int = 0
    """Higher if its creator or their address had listed others lately."""
    invited: Seat | None = None
    """In a challenge: the member for whom the free seat is kept."""
    declined: bool = False
    rated: bool = False
    tournament: str = ""
    last_declined: Declined | None = None
    """Until the next offer or move."""

    def seats_of(self, player: str) -> list[int]:
        return [at for at, seat in enumerate(self.seats) if seat and seat.player == player]

    def taken(self) -> list[tuple[int, Seat]]:
        return [(at, seat) for at, seat in enumerate(self.seats) if seat]

    def still_in(self) -> list[int]:
        return [at for at, seat in self.taken() if not seat.out]

    def is_public(self) -> bool:
        """Whether its id, which is its key, may be shown to anyone."""
        return self.listed or self.rated or bool(self.tournament)

    def is_from_position(self) -> bool:
        return "position" in self.options and self.game in WITH_POSITIONS

    def is_race(self) -> bool:
        return has_own_boards(GAMES[self.game]) and len(self.seats) > 1

    def offer(self, kind: OfferKind) -> Offer | None:
        return next((offer for offer in self.offers if offer.kind == kind), None)

    def awaited(self, offer: Offer) -> list[int]:
        """The seats whose word is missing. The computer agrees to what it is asked."""

        def is_asked(seat: Seat) -> bool:
            if offer.kind in ("pause", "resume") and seat.bot:
                return False  # Nothing is lost by it, so a stand-in may speak for its player.
            return seat.is_person() and (offer.kind == "rematch" or not seat.out)

        return [at for at, seat in self.taken() if is_asked(seat) and at not in offer.seats]

    def offer_awaiting(self, at: int) -> OfferKind | None:
        return next((offer.kind for offer in self.offers if at in self.awaited(offer)), None)

    def with_seat(self, at: int, seat: Seat | None) -> "Room":
        return replace(self, seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))


def unpack_room(data: bytes) -> Room:
    room = unpack(data, Room)
    game = GAMES.get(room.game)
    if game is None:
        raise Refusal(
            "unknown_game", "This room's game, {game}, is not installed here.", game=room.game
        )
    if room.rules != game.rules_version:
        room = _upgraded(room, game)
    try:
        force_setattr(room, "state", read_state(room.state, game.state_type))
    except msgspec.ValidationError as error:
        raise unreadable(error) from None
    return room


def _upgraded(room: Room, game: AnyGame) -> Room:
    """The next commit stores it so. Its log stays as it is, and is upgraded as it is read."""
    state, options, last = room.state, room.options, room.last
    for upgrade in upgrades_from(game, room.rules):
        state, options = upgrade.state(state), upgrade.options(options)
    if last:
        move = upgraded_move(game, room.rules, last.move)
        told = move if last.told_move == last.move else last.told_move
        last = replace(last, move=move, events=(), told_move=told, told_events=())
    rules, log_rules = game.rules_version, room.log_rules or room.rules
    return replace(room, state=state, options=options, last=last, rules=rules, log_rules=log_rules)


def own_seat(room: Room, player: str, at: int | None = None) -> tuple[int, Seat]:
    """The player's seat `at`. Without one: their only seat, or of several the one to move."""
    if at is None and not room.local:
        for n, taken in enumerate(room.seats):
            if taken and taken.player == player:
                return n, taken
    if at is None:
        held = room.seats_of(player)
        if not held:
            raise Refusal("not_seated", "You have no seat in this room.")
        # Where several of them may move, they take turns.
        movers = [(seat.seq, n) for n, seat in room.taken() if n in held and n in room.to_move]
        at = min(movers)[1] if movers else held[0]
    seat = room.seats[at] if 0 <= at < len(room.seats) else None
    if seat is None or seat.player != player:
        raise Refusal("not_seated", "That seat is not yours.")
    return at, seat


def require_play(room: Room, seat: Seat) -> None:
    if room.status != "playing":
        waiting = room.status == "waiting"
        raise Refusal("not_playing", "The game has not begun." if waiting else "The game is over.")
    if seat.out:
        raise Refusal("not_playing", "You have left this game.")


def require_host(room: Room, player: str) -> None:
    """A tournament's game has none: the first seat has no more say than the second."""
    if room.tournament or room.host not in room.seats_of(player):
        raise Refusal("not_allowed", "Only the room's creator may do that.")


def require_allowed(is_allowed: bool, why_not: Phrase) -> None:
    """`is_allowed` is a field of the room's Policy."""
    if not is_allowed:
        raise Refusal.saying("not_allowed", why_not)
