"""An asyncio client for bots and scripts. The names exported here are its whole public surface."""

from parlour.client.client import Client, connect, sign_in
from parlour.client.links import split_link
from parlour.client.messages import Challenge, Refused, State, TournamentState
from parlour.client.rooms import Room
from parlour.client.tournaments import Tournament

__all__ = [
    "Challenge",
    "Client",
    "Refused",
    "Room",
    "State",
    "Tournament",
    "TournamentState",
    "connect",
    "sign_in",
    "split_link",
]
