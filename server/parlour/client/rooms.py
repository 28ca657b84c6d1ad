"""A room that a player sits in or watches."""

from collections import deque
from collections.abc import AsyncIterator
from typing import Any, Protocol

from parlour.client.messages import Refused, State
from parlour.client.subscription import Subscription

STATES_KEPT = 100


class Owner(Protocol):
    """What rooms and tournaments need of their `Client`."""

    server: str

    @property
    def player(self) -> str: ...
    def now(self) -> int: ...
    async def join(self, room: str) -> "Room": ...
    async def watch(self, room: str) -> "Room": ...
    async def request(self, type: str, **fields: Any) -> dict[str, Any]: ...
    def _forget(self, room: str, why: Exception) -> None: ...


class Room(Subscription):
    """Made by `Client.create`, `join` and `watch`."""

    def __init__(self, client: Owner, state: State) -> None:
        super().__init__()
        self.id = state.room
        self.state = state
        """The latest that the server has sent."""
        self._client = client
        self._unread = deque([state], STATES_KEPT)

    @property
    def link(self) -> str:
        """The invite link."""
        return f"{self._client.server}/r/{self.id}"

    @property
    def seats(self) -> list[int]:
        """The seats that this player holds."""
        me = self._client.player
        return [at for at, seat in enumerate(self.state.seats) if seat and seat.player == me]

    def seat_to_move(self, state: State) -> int | None:
        """This player's seat, if it may move in `state`."""
        mine = [] if state.paused else [seat for seat in state.to_move if seat in self.seats]
        return state.viewer if state.viewer in mine else next(iter(mine), None)

    def time_left(self, seat: int) -> int | None:
        """That seat's milliseconds at this moment, or None without a clock."""
        if (clock := self.state.clock) is None:
            return None
        left, flag_at = clock.left[seat], clock.flag_at[seat]
        return left if flag_at is None else max(0, min(left, flag_at - self._client.now()))

    async def states(self) -> AsyncIterator[State]:
        """Each state, up to the one that ends the game. For one reader at a time."""
        while True:
            while not self._unread:
                await self._change()
            state = self._unread.popleft()
            yield state
            if state.status == "over":
                return

    async def turns(self) -> AsyncIterator[State]:
        """The latest state whenever this player may move, until the game is over."""
        while (state := self.state).status != "over":
            if self.seat_to_move(state) is not None:
                yield state
            while self.state is state:
                await self._change()

    async def move(self, move: str, state: State | None = None) -> bool:
        """Plays a move that was chosen in `state`, at most once, and returns when it is stored.

        False if that moment has passed: the game ended, was paused, or a move was taken back.
        """
        state = state or self.state
        seat = self.seat_to_move(state)
        seat = next(iter(self.seats), None) if seat is None else seat
        holder = None if seat is None else state.seats[seat]
        try:
            await self.request("move", move=move, seat=seat, seq=holder.seq if holder else 0)
        except Refused as refusal:
            if refusal.code in ("stale", "not_playing"):
                return False
            raise
        return True

    async def resign(self) -> None:
        await self.request("resign", seat=self.seat_to_move(self.state))

    async def add_bot(self, level: int) -> None:
        await self.request("add_bot", level=level)

    async def rematch(self) -> "Room | None":
        """Offers or accepts one, and returns its room. None if it is declined.

        A spectator only waits for the players.
        """
        if self.seats and not self.state.rematch:
            await self.request("offer", kind="rematch")
        while not (state := self.state).rematch:
            if state.last_declined and state.last_declined.kind == "rematch":
                return None
            await self._change()
        return await (self._client.join if self.seats else self._client.watch)(state.rematch)

    async def leave(self) -> None:
        """Stops following the room. The seat is kept."""
        await self.request("leave")
        self._client._forget(self.id, Refused("no_such_room", "You have left this room."))

    async def request(self, type: str, **fields: Any) -> dict[str, Any]:
        """Any other request about this room."""
        return await self._client.request(type, room=self.id, **fields)

    def _update(self, state: State) -> None:
        # Subscribing again repeats the present state.
        if state != self.state:
            self.state = state
            self._unread.append(state)
            self._changed.set()
