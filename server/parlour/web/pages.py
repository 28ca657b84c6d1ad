"""The browser client."""

import gzip
import mimetypes
import re
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from parlour.runtime.loop_budget import meter
from parlour.web.access import Access
from parlour.web.languages import direction_of, language_of
from parlour.web.links import SITE, Preview, corrected_link, preview_tags, relative_root
from parlour.web.openapi import Route

STATIC = Path(__file__).parent / "static"
NO_FILE = {404: "There is no such file."}
_files = StaticFiles(directory=STATIC, check_dir=False)
_assets: dict[str, tuple[bytes, str | None]] = {}
MEDIA_TYPES = {
    ".avif": "image/avif",
    ".css": "text/css",
    ".gif": "image/gif",
    ".html": "text/html",
    ".ico": "image/vnd.microsoft.icon",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".wasm": "application/wasm",
    ".wav": "audio/wav",
    ".webmanifest": "application/manifest+json",
    ".webp": "image/webp",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


def pin_media_types() -> None:
    """Starlette asks the system, and Windows's registry may call a script `text/plain`."""
    for extension, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)


async def page(request: Request, status: int = 200, preview: Preview = SITE) -> Response:
    if status == 404 and (redirect := corrected_link(request)):
        return redirect
    try:
        html = (STATIC / "index.html").read_text(encoding="utf-8")
    except FileNotFoundError:
        return PlainTextResponse("The page has not been built. Run `make client`.", 503)
    # All the client's URLs are relative to this, so it works under any sub-path.
    html = html.replace('<base href="./"', f'<base href="{relative_root(request)}"', 1)
    language = language_of(request)
    html = html.replace('lang="en"', f'lang="{language}" dir="{direction_of(language)}"', 1)
    html = html.replace("<title>Parlour</title>", preview_tags(request, preview, language), 1)
    return HTMLResponse(html, status, {"Cache-Control": "no-cache", "Vary": "Accept-Language"})


async def static_file(request: Request) -> Response:
    path = _files.get_path(request.scope)
    hashed = request.url.path.startswith("/assets/")
    takes_gzip = "gzip" in request.headers.get("Accept-Encoding", "")
    response = await (_asset if hashed and takes_gzip else _files.get_response)(path, request.scope)
    caching = "public, max-age=31536000, immutable" if hashed else "no-cache"
    response.headers["Cache-Control"] = caching
    return response


async def _asset(path: str, scope: Scope) -> Response:
    """Found and compressed once, or a class that opens the page would use up its address's time."""
    if path not in _assets:
        response = await _files.get_response(path, scope)
        if not isinstance(response, FileResponse):
            return response
        _assets[path] = meter.run(None, _compressed, str(response.path)), response.media_type
    body, media_type = _assets[path]
    return Response(body, 200, {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}, media_type)


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes())


def page_routes(*paths: str) -> list[Route]:
    """Addresses at which the client shows one of its pages."""
    words = (re.sub(r"\{\w+\}|\W", "", path.title()) for path in paths)
    names = (f"get{word or 'Home'}Page" for word in words)
    return [
        Route("GET", path, page, name, "The browser client", "text/html", access=Access.ANYONE)
        for path, name in zip(paths, names, strict=True)
    ]


FILE_ROUTES = [
    Route("GET", path, static_file, name, summary, "*/*", errors=NO_FILE, access=Access.ANYONE)
    for path, name, summary in (
        ("/assets/{name}", "getAsset", "A file of the client that never changes"),
        ("/{name}", "getFile", "Any other file of the client"),
    )
]
