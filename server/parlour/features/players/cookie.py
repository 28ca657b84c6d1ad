"""A second copy of a browser's token and name, for when its `localStorage` is blocked or purged.

It also stands in for `Authorization`, which a proxy's own login may need. Other routes heed it only
beside a header that no page of another origin can send, and the socket never does.
"""

from typing import Annotated
from urllib.parse import quote, unquote, urlsplit

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.players.tokens import TOKEN, checked_token
from parlour.refusal import TechnicalRefusal
from parlour.user_text import MAX_NAME
from parlour.web.access import Access
from parlour.web.http import BAD_UPLOAD, json_response, read_upload
from parlour.web.limits import Rate
from parlour.web.openapi import Route

LIFETIME = 400 * 24 * 3600
"""In seconds: the longest that browsers allow."""
MAX_BODY = 1024
PAGE_HEADER = "Parlour-Page"
"""Holds the page's origin, which a GET lacks. CORS lets no other origin send it."""
VISITS = Rate("Too many visits.", 2000, 50)


class KeptToken(Struct):
    token: Annotated[str, Meta(description="Secret, as in `hello`.")] | None = None
    name: Annotated[str, Meta(max_length=MAX_NAME, description="A guest's.")] | UnsetType = UNSET


def _is_own_page(request: Request, origin: str) -> bool:
    """`--allow-origin` doesn't count. Over plain HTTP, browsers send no `Sec-Fetch-Site`."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site == "same-origin"
    return origin.partition("://")[2] == request.headers.get("Host", "").lower()


def _cookie_name(origin: str) -> str:
    """Browsers share cookies among a host's ports, so the name tells those sites apart."""
    try:
        parts = urlsplit(origin)
        name = f"parlour-{parts.port}" if parts.port else "parlour"
    except ValueError:
        raise TechnicalRefusal("bad_message", "The Origin header can't be read.") from None
    return f"__Secure-{name}" if parts.scheme == "https" else name


def _read_cookie(request: Request, origin: str) -> tuple[str, str]:
    """The token holds no dot, and a name follows it after one."""
    token, _, quoted = request.cookies.get(_cookie_name(origin), "").partition(".")
    return token, unquote(quoted)[:MAX_NAME]


def token_in(request: Request) -> str | None:
    if origin := request.headers.get(PAGE_HEADER):
        if token := _read_cookie(request, origin.lower())[0]:
            return token
        raise HTTPException(428, "The cookie is missing. Send the token as `Authorization`.")
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def _keep_token(request: Request) -> Response:
    origin = request.headers.get("Origin", "").lower()
    if origin and not _is_own_page(request, origin):
        raise TechnicalRefusal("not_allowed", "Only this server's own page may use its cookie.")
    try:
        given = msgspec.json.decode(await read_upload(request, MAX_BODY, VISITS), type=KeptToken)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise TechnicalRefusal("bad_message", f"Can't read that: {error}") from None
    cookie = _cookie_name(origin)
    if given.token is None:
        token, name = _read_cookie(request, origin)
    else:
        token, name = checked_token(given.token), given.name or ""
    if not (origin and TOKEN.fullmatch(token)):
        return json_response(KeptToken())
    response = json_response(KeptToken(token, name or UNSET))
    value = f"{token}.{quote(name, safe='')}" if name else token
    # Without a Path, the browser takes this route's folder as it sees it, under any sub-path.
    # So the cookie goes with the API's requests alone, and to no other site of the host.
    secure = origin.startswith("https:")
    response.set_cookie(
        cookie, value, LIFETIME, path=None, secure=secure, httponly=True, samesite="strict"
    )
    return response


COOKIE_ROUTE = Route(
    "POST",
    "/api/cookie",
    _keep_token,
    "keepToken",
    "For the page alone: puts a token and name in the cookie, or without one reads and renews it",
    KeptToken,
    body=KeptToken,
    example={"token": None},
    errors={403: "Another origin's page asked.", **BAD_UPLOAD},
    access=Access.ANYONE,
)
