"""The browser client."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

STATIC = Path(__file__).parent.parent / "static"
PAGES = ("/", "/r/{room}", "/new/{game}", "/rules/{game}", "/replay", "/lobby", "/games")
_files = StaticFiles(directory=STATIC, check_dir=False)


async def page(request: Request, status: int = 200) -> Response:
    try:
        html = (STATIC / "index.html").read_text(encoding="utf-8")
    except FileNotFoundError:
        return PlainTextResponse("The page has not been built. Run `make client`.", 503)
    # All the client's URLs are relative to this, so it works under any sub-path.
    root = "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"
    html = html.replace('<base href="./"', f'<base href="{root}"', 1)
    return HTMLResponse(html, status, {"Cache-Control": "no-cache"})


async def static_file(request: Request) -> Response:
    path = _files.get_path(request.scope)
    response = await _files.get_response(path, request.scope)
    hashed = request.url.path.startswith("/assets/")
    caching = "public, max-age=31536000, immutable" if hashed else "no-cache"
    response.headers["Cache-Control"] = caching
    return response


ROUTES = [
    *(Route(path, page) for path in PAGES),
    Route("/assets/{name}", static_file),
    Route("/{name}", static_file),
]
