"""Keeps the sockets that follow a tournament up to date."""

import asyncio
from dataclasses import dataclass, field

from parlour.features.tournaments.tournament import Tournament, existing
from parlour.features.tournaments.views import Snapshot
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.loop_budget import meter
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame

GATHER_SECONDS, GATHER_SECONDS_PER_FOLLOWER = 0.03, 0.002
"""Changes are grouped, since telling n followers of each of n results is quadratic."""
USUAL_ROWS = 0, 10
TOURNAMENTS_PER_SOCKET = 32
MAX_FOLLOWERS = 5000


@dataclass(slots=True)
class _Audience:
    rows: dict[Viewer, tuple[int, int]] = field(default_factory=dict)
    """The start and count of the standings that each is sent."""
    snapshot: Snapshot | None = None
    is_planned: bool = False


class Followers:
    def __init__(self, topics: Topics, heartbeat: Heartbeat) -> None:
        self._topics, self._now = topics, heartbeat.unix_now
        self._audiences: dict[str, _Audience] = {}

    def make_space(self, record: CachedRecord[Tournament], viewer: Viewer) -> None:
        """A finished tournament makes way, since a program may never unsubscribe."""
        followed = [one for one in self._topics.followed_by(viewer) if one.kind is record.kind]
        if record in followed or len(followed) < TOURNAMENTS_PER_SOCKET:
            return
        finished = (one for one in followed if not one.value or one.value.status == "over")
        if (oldest := next(finished, None)) is None:
            raise Refusal(
                "limit_reached",
                "A socket may follow at most {most} tournaments.",
                most=TOURNAMENTS_PER_SOCKET,
            )
        if (audience := self._audiences[oldest.id]).is_planned:
            self._send(oldest, audience, [viewer])
        self._topics.unfollow(oldest, viewer)

    def follow(
        self, record: CachedRecord[Tournament], viewer: Viewer, rows: tuple[int, int] | None = None
    ) -> None:
        """Send it now, and after changes. Without `rows`, a follower keeps those that it had."""
        tournament = existing(record.value)
        is_full = len(record.followers) >= MAX_FOLLOWERS and viewer not in record.followers
        if is_full and tournament.place_of(viewer.player) is None:
            raise Refusal(
                "limit_reached", "At most {most} may follow one tournament.", most=MAX_FOLLOWERS
            )
        audience = self._audiences.setdefault(record.id, _Audience())
        audience.rows[viewer] = rows or audience.rows.get(viewer, USUAL_ROWS)
        self._topics.follow(record, viewer)
        self._send(record, audience, [viewer])

    def unfollowed(self, record: CachedRecord[Tournament], viewer: Viewer) -> None:
        del self._audiences[record.id].rows[viewer]
        if not record.followers:
            del self._audiences[record.id]

    def changed(self, record: CachedRecord[Tournament]) -> None:
        if (audience := self._audiences.get(record.id)) and not audience.is_planned:
            audience.is_planned = True
            wait = GATHER_SECONDS + GATHER_SECONDS_PER_FOLLOWER * len(audience.rows)
            later = asyncio.get_running_loop().call_later
            later(wait, meter.run, None, self._send_to_all, record, audience)

    def _send_to_all(self, record: CachedRecord[Tournament], audience: _Audience) -> None:
        audience.is_planned = False
        self._send(record, audience, list(audience.rows))

    def _send(
        self, record: CachedRecord[Tournament], audience: _Audience, viewers: list[Viewer]
    ) -> None:
        if record.value is None or not viewers:
            return
        if audience.snapshot is None or audience.snapshot.tournament is not record.value:
            audience.snapshot = Snapshot(record.value, record.version)
        now = self._now()
        for viewer in viewers:
            shown = audience.snapshot.frame(viewer.player, *audience.rows[viewer], now)
            viewer.send(frame(shown), record.key)
