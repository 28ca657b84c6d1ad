"""Links as they pass through chat apps, which show a preview and glue punctuation to the end."""

import re
from collections.abc import Callable, Mapping
from html import escape
from string import punctuation
from typing import NamedTuple
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from parlour.phrase import Phrase, phrase
from parlour.web.languages import translate

PICTURE_SIZE = 1200, 630
GLUED = f"{punctuation} …’”»。、，）"
SUB_PATH = re.compile(r"(/[\w.~%-]+)*", re.ASCII)


class Preview(NamedTuple):
    title: Phrase
    description: Phrase
    picture: str
    """Relative to the site's root."""
    own_words: Callable[[str], Mapping[str, str]] = lambda language: {}
    """A plug-in's catalogue for a language."""


SITE = Preview(
    Phrase("Parlour"),
    phrase("Board games with friends, live in the browser."),
    "previews/parlour.jpg",
)


def tidied(text: str) -> str:
    """A link that was read out comes back in capitals, too."""
    return text.rstrip(GLUED).lower()


def _query(request: Request) -> str:
    query: bytes = request.scope["query_string"]
    return query.decode("latin-1")


def relative_root(request: Request) -> str:
    """The way from this address to the site's root, which is right under any sub-path."""
    depth: int = request.scope["raw_path"].count(b"/") - 1
    return "../" * depth or "./"


def corrected_link(request: Request) -> Response | None:
    """A redirect to the page that a mangled link means, if there is one."""
    path, query = request.scope["path"], _query(request)
    meant = tidied(path) or "/"
    # The last route would take any name for a file's.
    if meant == path or not any(route.path_regex.match(meant) for route in request.app.routes[:-1]):
        return None
    return RedirectResponse(relative_root(request) + meant[1:] + (query and f"?{query}"))


def corrected_query(request: Request) -> Response | None:
    """The same for a link that ends in a query. A bracket that was opened there belongs to it."""
    query = _query(request)
    meant = query.rstrip(".," if "(" in query else ".,)/")
    if meant == query:
        return None
    return RedirectResponse(f"{relative_root(request)}{request.scope['path'][1:]}?{meant}")


def preview_tags(request: Request, preview: Preview, language: str) -> str:
    """The title and Open Graph tags, whose URLs must be absolute.

    Anyone's X-Forwarded headers are believed here, since they change only that asker's answer.
    """
    own_words = preview.own_words(language)
    title = translate(preview.title, language, own_words)
    description = translate(preview.description, language, own_words)
    headers = request.headers
    scheme = "https" if headers.get("X-Forwarded-Proto", "").startswith("https") else "http"
    sub_path = headers.get("X-Forwarded-Prefix", "").rstrip("/")
    root = f"{scheme}://{headers.get('Host', '')}{sub_path if SUB_PATH.fullmatch(sub_path) else ''}"
    tags = {
        "site_name": SITE.title.message,
        "type": "website",
        "title": title,
        "description": description,
        "image": f"{root}/{preview.picture}",
        "image:width": str(PICTURE_SIZE[0]),
        "image:height": str(PICTURE_SIZE[1]),
    }
    # Some apps open `og:url` in place of the link, so it is left out where it would be a guess.
    if "X-Forwarded-Prefix" in headers or "X-Forwarded-For" not in headers:
        query = _query(request)
        tags["url"] = root + quote(request.scope["path"]) + (query and f"?{query}")
    return "\n    ".join(
        [
            f"<title>{escape(title)}</title>",
            f'<meta name="description" content="{escape(description)}">',
            *(f'<meta property="og:{key}" content="{escape(text)}">' for key, text in tags.items()),
            '<meta name="twitter:card" content="summary_large_image">',
        ]
    )
