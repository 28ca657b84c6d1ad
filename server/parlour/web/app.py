"""The HTTP application: the features' routes, and those that every site has."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response

from parlour.runtime.heartbeat import Heartbeat
from parlour.web import pages
from parlour.web.access import Access, Authenticator
from parlour.web.feature import Feature
from parlour.web.health import health_route
from parlour.web.http import Guard, error_response, json_response
from parlour.web.openapi import Endpoint, Route, document
from parlour.web.site import Site


def all_routes(features: Sequence[Feature], heartbeat: Heartbeat) -> list[Route]:
    @cache
    def encoded() -> bytes:
        return msgspec.json.encode(document(routes))

    async def description(request: Request) -> Response:
        return json_response(encoded())

    routes = [
        health_route(heartbeat),
        *(route for feature in features for route in feature.routes),
        Route(
            "GET",
            "/api/openapi.json",
            description,
            "getDescription",
            "This document",
            dict[str, Any],
        ),
        *pages.FILE_ROUTES,  # Last, since they try any other name as a file.
    ]
    return routes


async def _no_route(request: Request, error: Exception) -> Response:
    """Someone who mistyped a link gets the page, which says so. A program gets JSON."""
    for_people = (
        "text/html" in request.headers.get("Accept", "") and "/api/" not in request.url.path
    )
    if for_people and isinstance(error, HTTPException) and error.status_code == 404:
        return await pages.page(request, 404)
    return error_response(error)


def _guarded(route: Route, authenticator: Authenticator) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        identity = await authenticator.identify(authenticator.token_in(request))
        identity.require(route.access)
        request.state.identity = identity
        return await route.endpoint(request)

    return route.endpoint if route.access == Access.ANYONE else endpoint


def make_app(site: Site, routes: Sequence[Route], authenticator: Authenticator) -> Starlette:
    pages.pin_media_types()
    cors = Middleware(
        CORSMiddleware, [*site.peers.origins], ["GET", "POST", "DELETE"], ["Authorization"]
    )
    app = Starlette(
        routes=[
            routing.Route(one.path, _guarded(one, authenticator), methods=[one.method])
            for one in routes
        ],
        middleware=[cors, Middleware(Guard, site), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={HTTPException: _no_route},
    )
    app.router.redirect_slashes = False  # The redirect would lose a proxy's sub-path.
    app.state.site = site
    return app
