"""An HTTP route, and the OpenAPI 3.1 document of all routes, with schemas taken from Structs."""

import re
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from parlour.web.access import Access
from parlour.web.http import Problem

JSON = "application/json"
Schema = dict[str, Any]
Endpoint = Callable[[Request], Awaitable[Response]]


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    endpoint: Endpoint
    name: str
    summary: str
    answer: Any
    """The type of the JSON, or the media type of anything else, or None for no body."""
    status: int = 200
    query: type[Struct] | None = None
    body: Any = None
    """The type of the JSON, or `bytes` for a file as it is."""
    example: Any = None
    """Of the body. The tests send it."""
    takes_form: bool = False
    """Several files may come together, as multipart/form-data."""
    errors: Mapping[int, str] = field(default_factory=dict)
    error: type[Struct] = Problem
    access: Access = Access.PLAYER
    """ANYONE is for the page itself, which a closed site must serve for people to sign in."""


def document(routes: Sequence[Route]) -> Schema:
    kinds = list({kind: None for route in routes for kind in _json_types(route)})
    found, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, found, strict=True))
    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _write(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Parlour",
            "version": version("parlour"),
            "description": "The HTTP routes. Live play is over the WebSocket at /ws.",
        },
        "servers": [{"url": ".."}],  # Relative to this document, so that a sub-path works.
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json_types(route: Route) -> Iterator[Any]:
    for kind in (route.answer, route.body, route.error):
        if kind is not None and kind is not bytes and not isinstance(kind, str):
            yield kind


def _write(route: Route, schemas: Mapping[Any, Schema]) -> Schema:
    def response(description: str, kind: Any) -> Schema:
        if kind is None:
            return {"description": description}
        content = {kind: {}} if isinstance(kind, str) else {JSON: {"schema": schemas[kind]}}
        return {"description": description, "content": content}

    errors = [*route.errors.items(), ("default", "Any other failure, such as 429 or 503.")]
    written: Schema = {
        "operationId": route.name,
        "summary": route.summary,
        "parameters": list(_parameters(route)),
        "responses": {
            str(route.status): response("Success.", route.answer),
            **{str(status): response(why, route.error) for status, why in errors},
        },
    }
    if route.access > Access.ANYONE:
        written["security"] = [{"token": []}, *([{}] if route.access == Access.PLAYER else [])]
    if route.body:
        written["requestBody"] = {"required": True, "content": _body(route, schemas)}
    return written


def _parameters(route: Route) -> Iterator[Schema]:
    for name in re.findall(r"\{(\w+)", route.path):
        yield {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
    if route.query:
        own = msgspec.json.schema(route.query)["$defs"][route.query.__name__]
        for name, schema in own["properties"].items():
            required = name in own["required"]
            yield {"name": name, "in": "query", "required": required, "schema": schema}


def _body(route: Route, schemas: Mapping[Any, Schema]) -> Schema:
    if route.body is not bytes:
        return {JSON: {"schema": schemas[route.body], "example": route.example}}
    file = {"type": "string", "format": "binary"}
    content: Schema = {"application/octet-stream": {"schema": file, "example": route.example}}
    if route.takes_form:
        form = {"type": "object", "properties": {"file": {"type": "array", "items": file}}}
        content["multipart/form-data"] = {"schema": form}
    return content
