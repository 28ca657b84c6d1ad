"""Prometheus metrics, on a port of their own. They are read from plain counters when scraped."""

from collections.abc import Iterator

from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from parlour.live.table import Table
from parlour.web.site import Site


class _SiteCollector(Collector):
    def __init__(self, site: Site) -> None:
        self._site = site

    def collect(self) -> Iterator[Metric]:
        # This runs in the exporter's thread, so it copies whatever it walks through.
        site, node = self._site, self._site.node
        cache, commits = node.cache, node.cache.commits
        cells = list(cache.cells.values())
        rooms = sum(isinstance(cell, Table) and bool(cell.viewers) for cell in cells)
        for name, meaning, value in (
            ("store_up", "1 if the store answered the last heartbeat", cache.heartbeat.answering),
            ("nodes", "Living nodes on this store", len(cache.heartbeat.living)),
            ("sockets", "Open sockets", sum(list(site.limits.sockets.values()))),
            ("rooms", "Rooms that a socket here follows", rooms),
            ("cached_records", "Records held in memory", len(cells)),
            ("tasks", "Background tasks", len(cache.tasks)),
            ("bots_waiting", "Bots' turns that wait for a worker", node.workers.thinking.backlog),
        ):
            yield GaugeMetricFamily(f"parlour_{name}", meaning, value)
        for name, meaning, total in (
            ("moves", "Moves stored by this node", node.moves),
            ("writes", "Writes sent to the store", commits.items_sent),
            ("write_batches", "Batches that they went in", commits.batches_sent),
            ("write_seconds", "Time spent waiting for those batches", commits.seconds_waited),
        ):
            yield CounterMetricFamily(f"parlour_{name}", meaning, total)
        errors = CounterMetricFamily("parlour_errors", "Errors sent on sockets", labels=["code"])
        for code, count in list(site.errors.items()):
            errors.add_metric([code], count)
        yield errors


def export(site: Site, host: str, port: int) -> None:
    REGISTRY.register(_SiteCollector(site))
    start_http_server(port, host)
