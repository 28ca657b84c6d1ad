"""The HTTP application."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware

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


def make_app(site: Site) -> Starlette:
    cors = Middleware(CORSMiddleware, [*site.peers.origins], ["GET", "POST", "DELETE"])
    app = Starlette(
        routes=ROUTES,
        middleware=[cors, Middleware(Guard, site), Middleware(GZipMiddleware, compresslevel=6)],
        exception_handlers={HTTPException: lambda _, error: error_response(error)},
    )
    app.router.redirect_slashes = False  # The redirect would lose a proxy's sub-path.
    app.state.site = site
    return app
