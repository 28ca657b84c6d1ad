"""/healthz, for proxies and monitors."""

from typing import Literal

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from parlour.refusal import TechnicalRefusal
from parlour.runtime.heartbeat import Heartbeat
from parlour.store.problems import UNREACHABLE
from parlour.store.store import Unavailable
from parlour.web.access import Access
from parlour.web.http import json_response, read_query, site_of
from parlour.web.openapi import Route


class HealthQuery(Struct, frozen=True):
    read_only: bool = False
    """For a proxy: answer 200 while games can be read, even if the store takes no changes."""


class Health(Struct, omit_defaults=True):
    status: Literal["ok", "degraded"]
    problems: dict[str, str] = {}
    """The cause and the cure of each of the store's problems, by its name."""


def health_route(heartbeat: Heartbeat) -> Route:
    store = heartbeat.store

    async def health(request: Request) -> Response:
        query = read_query(request, HealthQuery)
        if site_of(request).draining:
            raise TechnicalRefusal("unavailable", "This node is stopping.")
        try:
            await heartbeat.beat()
            can_serve = query.read_only or not store.is_read_only
        except Unavailable:
            can_serve = False
        problems = {problem.name: str(problem) for problem in store.problems.last_seen}
        if not can_serve:
            raise TechnicalRefusal("unavailable", " ".join(problems.values()) or str(UNREACHABLE))
        return json_response(Health("degraded" if problems else "ok", problems))

    errors = {503: "The store does not answer or takes no changes, or the node is stopping."}
    summary = "Whether this node can serve"
    return Route(
        "GET",
        "/healthz",
        health,
        "getHealth",
        summary,
        Health,
        query=HealthQuery,
        errors=errors,
        access=Access.ANYONE,
    )
