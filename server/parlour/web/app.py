"""The HTTP application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response

from parlour.web.http import Guard, error_response
from parlour.web.routes import classic, description, layouts, pages, plugins, records, rooms, status
from parlour.web.site import Site

ROUTES = [
    *status.ROUTES,
    *plugins.ROUTES,
    *rooms.ROUTES,
    *records.ROUTES,
    *layouts.ROUTES,
    *classic.ROUTES,
    *description.ROUTES,
    *pages.ROUTES,  # Last, since it tries any other name as a file.
]


async def _no_route(request: Request, error: Exception) -> Response:
    """Someone who mistyped a link gets the page, which says so. A program gets JSON."""
    for_people = (
        "text/html" in request.headers.get("Accept", "") and "/api/" not in request.url.path
    )
    if for_people and isinstance(error, HTTPException) and error.status_code == 404:
        return await pages.page(request, 404)
    return error_response(error)


def make_app(site: Site) -> Starlette:
    cors = Middleware(CORSMiddleware, [*site.peers.origins], ["GET", "POST", "DELETE"])
    app = Starlette(
        routes=ROUTES,
        middleware=[cors, Middleware(Guard, site), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={HTTPException: _no_route},
    )
    app.router.redirect_slashes = False  # The redirect would lose a proxy's sub-path.
    app.state.site = site
    return app
