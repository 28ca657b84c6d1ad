"""The flags that say whom a game is played against, and where."""

import re
from dataclasses import dataclass

from parlour.cli.play.identities import site_of
from parlour.games import BadOptions
from parlour.games.computer import LEVELS

SWITCHES = ("listed", "rated")
FOR_A_ROOM = ("clock", "challenge", *SWITCHES)
FLAGS = ("computer", "seat", "open", "server", *FOR_A_ROOM)
RECORD_NAME = re.compile(r".+\.(json|jsonl|pgn|sgf|ggf|wtb|txt)(#[0-9]+)?", re.I | re.S)
CLOCK = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,3})?)(?:\+([0-9]{1,4}))?|([0-9]{1,2})d(?:ays?)?")


@dataclass(frozen=True)
class Flags:
    computer: int = 0
    """Its level."""
    seat: int | None = None
    """From 0."""
    random_seat: bool = False
    server: str | None = None
    clock: dict[str, float] | None = None
    challenge: str | None = None
    listed: bool = False
    rated: bool = False


def is_record(word: str) -> bool:
    """By its name alone, so that a mistyped file is reported, and does not become a player."""
    return bool(RECORD_NAME.fullmatch(word))


def read_level(text: str) -> int:
    if text not in map(str, LEVELS):
        raise BadOptions(f"The computer's level is from {LEVELS[0]} to {LEVELS[-1]}.")
    return int(text)


def _read_clock(text: str) -> dict[str, float]:
    if not (found := CLOCK.fullmatch(text.lower().replace(" ", ""))):
        raise BadOptions("A clock is minutes and seconds a move, as 5+3, or days a move, as 3d.")
    minutes, increment, days = found.groups()
    if days:
        return {"days": int(days)}
    return {"initial": 60 * float(minutes), "increment": int(increment or 0)}


def read_flags(given: dict[str, str]) -> Flags:
    """Raises BadOptions."""
    for name in FOR_A_ROOM:
        if name in given and "server" not in given:
            raise BadOptions(f"--{name} goes with --server.")
        if name in given and name != "clock" and "computer" in given:
            raise BadOptions(f"--{name} does not go with --computer.")
    seat = given.get("seat", "").lower()
    if seat and not given.keys() & {"computer", "server"}:
        raise BadOptions("--seat goes with --computer or --server.")
    if not re.fullmatch(r"[1-9][0-9]?|random|", seat):
        raise BadOptions("A seat is a number from 1, or random.")
    try:
        server = site_of(given["server"]) if "server" in given else None
    except ValueError as error:
        raise BadOptions(str(error)) from None
    return Flags(
        computer=read_level(given["computer"]) if "computer" in given else 0,
        seat=int(seat) - 1 if seat.isdigit() else None,
        random_seat=seat == "random",
        server=server,
        clock=_read_clock(given["clock"]) if "clock" in given else None,
        challenge=given.get("challenge", "").removeprefix("@") or None,
        listed="listed" in given,
        rated="rated" in given,
    )
