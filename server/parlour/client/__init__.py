"""An asyncio client for bots and scripts. The names exported here are its whole public surface."""

from parlour.client.links import split_link
from parlour.client.messages import Challenge, Refused, State
from parlour.client.rooms import Client, Room, connect, sign_in

__all__ = ["Challenge", "Client", "Refused", "Room", "State", "connect", "sign_in", "split_link"]
