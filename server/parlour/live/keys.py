"""The keys of the records that nodes keep."""

ROOM, LOUNGE, WAITLIST = "room", "lounge", "waitlist"
PAIRING = "pairing"
WAITLIST_KEY = f"{WAITLIST}:{PAIRING}"


def room_key(room_id: str) -> str:
    return f"{ROOM}:{room_id}"


def lounge_key(room_id: str) -> str:
    return f"{LOUNGE}:{room_id}"
