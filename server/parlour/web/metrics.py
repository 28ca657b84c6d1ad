"""Prometheus metrics, on a port of their own. They are read from plain counters when scraped."""

import asyncio
from collections.abc import Iterator, Sequence

from prometheus_client import REGISTRY, core, start_http_server
from prometheus_client.registry import Collector

from parlour.runtime.node import Node
from parlour.store.problems import ALL_PROBLEMS
from parlour.store.store import Unavailable
from parlour.web.feature import Feature, Metric
from parlour.web.site import Site

SIZE_SECONDS = 3


class _Collector(Collector):
    """It runs in the exporter's thread, so it copies whatever it walks through."""

    def __init__(self, node: Node, site: Site, features: Sequence[Feature]) -> None:
        self._node, self._site, self._features = node, site, features
        self._loop = asyncio.get_running_loop()

    def describe(self) -> list[core.Metric]:
        """Without this, registering would call `collect` on the event loop, which it waits for."""
        return []

    def collect(self) -> Iterator[core.Metric]:
        of_features = [metric for feature in self._features for metric in feature.metrics()]
        for name, meaning, value, is_counter in (*self._own(), *self._size(), *of_features):
            family = core.CounterMetricFamily if is_counter else core.GaugeMetricFamily
            yield family(f"parlour_{name}", meaning, value)
        errors = core.CounterMetricFamily(
            "parlour_errors", "Errors sent, on sockets and over HTTP", labels=["code"]
        )
        for code, count in list(self._site.errors.items()):
            errors.add_metric([code], count)
        yield errors
        problems = core.GaugeMetricFamily(
            "parlour_store_problem", "1 while the store has it", labels=["problem"]
        )
        for problem in ALL_PROBLEMS:
            problems.add_metric([problem.name], problem in self._node.store.problems.last_seen)
        yield problems

    def _size(self) -> Iterator[Metric]:
        asked = asyncio.run_coroutine_threadsafe(self._node.store.size(), self._loop)
        try:
            used, free = asked.result(SIZE_SECONDS)
        except (Unavailable, TimeoutError):
            return
        yield Metric("store_bytes", "The store's files, or Redis's memory", used)
        if free is not None:
            yield Metric("store_free_bytes", "Room left on its disk, or under maxmemory", free)

    def _own(self) -> Iterator[Metric]:
        node, commits = self._node, self._node.records.commits
        yield Metric("store_up", "1 if the store answered the last beat", node.heartbeat.answering)
        yield Metric("nodes", "Living nodes on this store", len(node.heartbeat.living))
        yield Metric("sockets", "Open sockets", sum(list(self._site.limits.sockets.values())))
        shortages = self._site.descriptors.shortages
        yield Metric("descriptor_shortages", "Times that file descriptors ran out", shortages, True)
        in_debt = self._site.limits.addresses_in_debt()
        yield Metric("addresses_slowed", "Those that have used up their share of time", in_debt)
        yield Metric("cached_records", "Records held in memory", len(node.records.cache))
        yield Metric("tasks", "Background tasks", len(node.tasks.running))
        yield Metric("bots_waiting", "Bots that wait for a worker", node.workers.thinking.backlog)
        yield Metric("writes", "Writes sent to the store", commits.items_sent, True)
        yield Metric("write_batches", "Batches that they went in", commits.batches_sent, True)
        yield Metric("write_seconds", "Time spent waiting for those", commits.seconds_waited, True)


def export(node: Node, site: Site, features: Sequence[Feature], host: str, port: int) -> None:
    REGISTRY.register(_Collector(node, site, features))
    start_http_server(port, host)
