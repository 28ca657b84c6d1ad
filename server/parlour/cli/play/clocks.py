"""A room's clock in words."""

from collections.abc import Sequence

from parlour.client import Room

DAY = 24 * 3600


def _days(count: int) -> str:
    return "1 day" if count == 1 else f"{count} days"


def duration(milliseconds: int) -> str:
    days, seconds = divmod(max(milliseconds, 0) // 1000, DAY)
    hours, minutes = divmod(seconds // 60, 60)
    if days:
        return f"{_days(days)} {hours} h" if hours else _days(days)
    if hours:
        return f"{hours}:{minutes:02}:{seconds % 60:02}"
    return f"{minutes}:{seconds % 60:02}"


def time_control(room: Room) -> str:
    if (clock := room.state.clock) is None:
        return "no clock"
    if clock.days:
        return f"{_days(clock.days)} a move"
    return f"{round((clock.initial or 0) / 60, 2):g}+{clock.increment:g}"


def read_clock(room: Room, names: Sequence[str], now: int) -> str:
    """The control, everyone's time at this moment, and any limit on a first move."""
    if (clock := room.state.clock) is None:
        return "This game has no clock."
    times = [
        f"{name} {duration(room.time_left(seat) or 0)}{' (running)' if flag_at else ''}"
        for seat, (name, flag_at) in enumerate(zip(names, clock.flag_at, strict=False))
    ]
    first = f" A first move is due in {duration(clock.abort_at - now)}." if clock.abort_at else ""
    return f"Clock {time_control(room)}: {', '.join(times)}.{first}"
