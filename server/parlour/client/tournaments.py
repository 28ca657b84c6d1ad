"""A tournament that a player directs, plays in or watches."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from parlour.client.messages import Refused, TournamentState
from parlour.client.rooms import Owner, Room
from parlour.client.subscription import Subscription


class Tournament(Subscription):
    """Made by `Client.create_tournament`, `join_tournament` and `watch_tournament`."""

    def __init__(self, client: Owner, state: TournamentState) -> None:
        super().__init__()
        self.id = state.tournament
        self._client = client
        self._was_yielded: dict[str, bool] = {}
        """For each room that this player has been sent to."""
        self._update(state)

    @property
    def link(self) -> str:
        return f"{self._client.server}/t/{self.id}"

    async def games(self) -> AsyncIterator[Room]:
        """Each of this player's games, joined, until the tournament is over. For one reader."""
        while True:
            if waiting := [room for room, was in self._was_yielded.items() if not was]:
                yield (room := await self._join(waiting[0]))
                if room.state.status == "over":
                    with suppress(Refused):  # A socket may follow only so many rooms.
                        await room.leave()
            elif self.state.status == "over":
                return
            else:
                await self._change()

    async def _join(self, room_id: str) -> Room:
        """A reader that is cancelled meanwhile leaves the game for the next."""
        try:
            room = await self._client.join(room_id)
        except Refused:
            self._was_yielded[room_id] = True  # Or it would stand before every later game.
            raise
        self._was_yielded[room_id] = True
        return room

    async def finished(self) -> TournamentState:
        while self.state.status != "over":
            await self._change()
        return self.state

    async def start(self) -> None:
        """For the director. Between rounds, it starts the next."""
        await self.request("start_tournament", round=self.state.round + 1)

    async def leave(self) -> None:
        """Withdraws, and goes on following it."""
        await self.request("leave_tournament")

    async def request(self, type: str, **fields: Any) -> dict[str, Any]:
        """Any other request about this tournament."""
        return await self._client.request(type, tournament=self.id, **fields)

    def _update(self, state: TournamentState) -> None:
        self.state = state
        """The latest that the server has sent."""
        # A player who returns in the middle of a game is not sent `paired` again.
        if (game := state.you and state.you.game) and game.room and game.points is None:
            self._paired(game.room)
        self._changed.set()

    def _paired(self, room: str) -> None:
        self._was_yielded.setdefault(room, False)
        self._changed.set()
