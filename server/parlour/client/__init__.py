"""An asyncio client for bots and scripts. The names exported here are its whole public surface."""

from parlour.client.links import split_link
from parlour.client.messages import Refused, State
from parlour.client.rooms import Client, Room, connect

__all__ = ["Client", "Refused", "Room", "State", "connect", "split_link"]
