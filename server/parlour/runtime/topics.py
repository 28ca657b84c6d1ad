"""What reaches other nodes at once: changes to followed records, hints, and news for a player.

All of it may come late or never, so none of it is the only copy of anything.
"""

import logging
from collections.abc import Callable, Sequence, Set
from typing import Any

from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.records import Records
from parlour.runtime.viewer import Viewer
from parlour.store.store import NEVER, topic_of

log = logging.getLogger(__name__)
HINT = "hint"
OVERDUE = 10_000

HintListener = Callable[[bytes | None], None]
"""None means that hints may have been missed."""


class Topics:
    def __init__(self, records: Records) -> None:
        self._records, self._store = records, records.store
        self._own_hints = f"{HINT}.{records.heartbeat.node}:"
        self._tracked: dict[str, list[CachedRecord[Any]]] = {}
        """By topic, and once for each call of `track`."""
        self._listeners: dict[str, HintListener] = {}
        self._followed: dict[Viewer, list[CachedRecord[Any]]] = {}

    def _is_used(self, topic: str) -> bool:
        return topic in self._tracked or topic in self._listeners

    def track(self, record: CachedRecord[Any]) -> None:
        """Keep a record cached and current, until `untrack`."""
        if not self._is_used(topic := topic_of(record.key)):
            self._store.subscribe(topic)
        self._tracked.setdefault(topic, []).append(record)
        record.idle_rounds = 0  # It may have changed before its topic was subscribed to.

    def untrack(self, record: CachedRecord[Any]) -> None:
        tracked = self._tracked[topic := topic_of(record.key)]
        tracked.remove(record)
        if not tracked:
            del self._tracked[topic]
        if not self._is_used(topic):
            self._store.unsubscribe(topic)

    def follow(self, record: CachedRecord[Any], viewer: Viewer) -> None:
        """Add to the record's `followers`, until `unfollow` or `forget`."""
        if viewer in record.followers:
            return
        if not record.followers:
            self.track(record)
            if NEVER < record.due < self._records.heartbeat.latest - OVERDUE:
                # A node that could not read it may have put its due work off for a long time.
                self._records.tasks.spawn(record.reschedule())
        record.followers[viewer] = None
        self._followed.setdefault(viewer, []).append(record)

    def unfollow(self, record: CachedRecord[Any], viewer: Viewer) -> None:
        if viewer in record.followers:
            del record.followers[viewer]
            self._followed[viewer].remove(record)
            record.watcher.unfollowed(record, viewer)
            if not record.followers:
                self.untrack(record)

    def followed_by(self, viewer: Viewer) -> Sequence[CachedRecord[Any]]:
        return self._followed.get(viewer, ())

    def tell_player(self, player: str, frame: bytes) -> None:
        """Send a frame to each of a player's sockets, on every node that listens for them."""
        self.publish(player, frame)

    async def online(self, players: Set[str]) -> set[str]:
        """Those of them who have a socket on any node."""
        unknown = list(players - self._listeners.keys())
        heard = await self._store.have_subscribers(unknown)
        return {*players} - {
            player for player, is_heard in zip(unknown, heard, strict=True) if not is_heard
        }

    def forget(self, viewer: Viewer) -> None:
        """Its socket has closed."""
        for record in list(self.followed_by(viewer)):
            self.unfollow(record, viewer)
        self._followed.pop(viewer, None)

    def listen(self, topic: str, listener: HintListener) -> None:
        """A topic has one listener on each node."""
        if not self._is_used(topic):
            self._store.subscribe(topic)
        self._listeners[topic] = listener

    def stop_listening(self, topic: str) -> None:
        del self._listeners[topic]
        if not self._is_used(topic):
            self._store.unsubscribe(topic)

    def publish(self, topic: str, hint: bytes) -> None:
        self._records.tasks.spawn(self._store.notify(self._own_hints + topic, hint))
        self._hear(topic, hint)

    def _hear(self, topic: str, hint: bytes) -> None:
        if listener := self._listeners.get(topic):
            listener(hint)

    def notified(self, key: str, value: bytes) -> None:
        """The store calls this and `resumed`."""
        try:
            if record := self._records.cache.get(key):
                record.notified(value)
            elif key.startswith(HINT) and not key.startswith(self._own_hints):
                self._hear(topic_of(key), value)
        except Refusal as refusal:
            log.warning("%s", refusal.message, extra={"key": key})
        except Exception:
            log.exception("Can't read a notification", extra={"key": key})

    def resumed(self, topic: str) -> None:
        if listener := self._listeners.get(topic):
            listener(None)
        for record in self._tracked.get(topic, ()):
            self._records.stale.add(record.key)
