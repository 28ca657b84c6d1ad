"""What every HTTP route shares: JSON answers, errors, uploads and headers."""

import asyncio
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.refusal import Code, Refusal, TechnicalRefusal
from parlour.web.access import Identity
from parlour.web.errors import refusal_for
from parlour.web.limits import MAX_UPLOAD, UPLOAD_SECONDS, UPLOAD_UNIT, UPLOADS, Rate, RateLimited
from parlour.web.site import Site

T = TypeVar("T")
STATUS: dict[Code, int] = {
    "signed_out": 401,
    "members_only": 401,
    "banned": 403,
    "no_such_member": 404,
    "name_taken": 409,
    "not_allowed": 403,
    "no_such_room": 404,
    "no_such_tournament": 404,
    "limit_reached": 413,
    "rate_limited": 429,
    "game_failed": 500,
    "unavailable": 503,
}
BAD_UPLOAD = {400: "The body can't be read.", 413: "The body is too large."}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'self'; form-action 'self'; "
        "frame-ancestors 'self'; object-src 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A room's address is its invitation.
}


class Problem(Struct, omit_defaults=True):
    code: str
    message: str
    key: str | None = None
    params: dict[str, Any] = {}
    """As in a Phrase."""


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def json_response(value: Any, status: int = 200) -> Response:
    """`value` may be JSON that a worker has already encoded, as bytes."""
    body = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(body, status, {"Cache-Control": "no-store"}, "application/json")


def error_response(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        code = "not_found" if error.status_code == 404 else "bad_message"
        response = json_response(Problem(code, error.detail), error.status_code)
        response.headers.update(error.headers or {})
        return response
    refusal = refusal_for(error)
    problem = Problem(refusal.code, *astuple(refusal.phrase))
    response = json_response(problem, STATUS.get(refusal.code, 400))
    if response.status_code == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, RateLimited):
        response.headers["Retry-After"] = str(int(refusal.retry_after) + 1)
    return response


def address_of(request: Request) -> str:
    peer = request.client.host if request.client else ""
    return site_of(request).peers.address(peer, request.headers.getlist("X-Forwarded-For"))


def identity_of(request: Request) -> Identity:
    """For a route that needs more than Access.ANYONE."""
    identity: Identity = request.state.identity
    return identity


def read_query(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query_params), shape, strict=False)
    except msgspec.ValidationError as error:
        raise TechnicalRefusal("bad_message", f"Bad query: {error}") from None


def spend(request: Request, rate: Rate) -> None:
    site_of(request).limits.spend(rate, address_of(request))


async def read_upload(request: Request, most: int = MAX_UPLOAD, rate: Rate = UPLOADS) -> bytes:
    spend(request, rate)
    size = f"{most / 2**20:g} MiB" if most >= 2**20 else f"{most // 1024} KiB"
    too_large = Refusal("limit_reached", "An upload may be at most {size}.", size=size)
    is_chunked = "Transfer-Encoding" in request.headers
    expected = most if is_chunked else int(request.headers.get("Content-Length", 0))
    if expected > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            if site_of(request).limits.enabled:
                await site_of(request).uploads.reserve(address_of(request), expected)
            async for chunk in request.stream():
                units = len(body) // UPLOAD_UNIT
                body += chunk
                if len(body) > most:
                    raise too_large
                for _ in range(len(body) // UPLOAD_UNIT - units):
                    spend(request, rate)
    except TimeoutError:
        raise Refusal(
            "limit_reached", "An upload may take {seconds} seconds.", seconds=UPLOAD_SECONDS
        ) from None
    except ClientDisconnect:
        raise Refusal("bad_message", "The upload was cut off.") from None
    return bytes(body)


class Guard:
    """Sets the security headers, refuses foreign pages' writes, and answers any failure in JSON."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        allowed = self._site.peers.allows(headers.get("Origin"), headers.get("Host", ""))
        try:
            if not allowed and scope["method"] not in ("GET", "HEAD"):
                raise TechnicalRefusal(
                    "not_allowed", "This origin is not allowed. See --allow-origin."
                )
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            if started:
                raise
            refusal = refusal_for(error)
            self._site.errors[refusal.code] += 1
            await error_response(refusal)(scope, receive, send_with_headers)
