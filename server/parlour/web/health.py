"""/healthz, for proxies and monitors."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from parlour.refusal import Refusal
from parlour.runtime.heartbeat import Heartbeat
from parlour.store.store import Unavailable
from parlour.web.http import json_response, site_of
from parlour.web.openapi import Route


class Health(Struct):
    status: str


def health_route(heartbeat: Heartbeat) -> Route:
    async def health(request: Request) -> Response:
        if site_of(request).draining:
            raise Refusal("unavailable", "This node is stopping.")
        try:
            await heartbeat.beat()
        except Unavailable:
            raise Refusal("unavailable", "The store does not answer.") from None
        return json_response(Health("ok"))

    errors = {503: "The store does not answer, or the node is stopping."}
    summary = "Whether this node can serve"
    return Route("GET", "/healthz", health, "getHealth", summary, Health, errors=errors)
