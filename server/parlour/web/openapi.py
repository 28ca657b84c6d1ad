"""Writes an OpenAPI 3.1 document from a table of operations, with schemas taken from Structs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import msgspec
from msgspec import Struct

from parlour.web.http import Problem

JSON = "application/json"
Schema = dict[str, Any]


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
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


def document(operations: Sequence[Operation]) -> Schema:
    kinds = list({kind: None for operation in operations for kind in _json_types(operation)})
    found, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(kinds, found, strict=True))
    paths: dict[str, Schema] = {}
    for operation in operations:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _write(operation, schemas)
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Parlour",
            "version": version("parlour"),
            "description": "The HTTP routes. Live play is over the WebSocket at /ws.",
        },
        "servers": [{"url": ".."}],  # Relative to this document, so that a sub-path works.
        "paths": paths,
        "components": {"schemas": components},
    }


def _json_types(operation: Operation) -> Iterator[Any]:
    for kind in (operation.answer, operation.body, operation.error):
        if kind is not None and kind is not bytes and not isinstance(kind, str):
            yield kind


def _write(operation: Operation, schemas: Mapping[Any, Schema]) -> Schema:
    def response(description: str, kind: Any) -> Schema:
        if kind is None:
            return {"description": description}
        content = {kind: {}} if isinstance(kind, str) else {JSON: {"schema": schemas[kind]}}
        return {"description": description, "content": content}

    errors = [*operation.errors.items(), ("default", "Any other failure, such as 429 or 503.")]
    written = {
        "operationId": operation.name,
        "summary": operation.summary,
        "parameters": list(_parameters(operation)),
        "responses": {
            str(operation.status): response("Success.", operation.answer),
            **{str(status): response(why, operation.error) for status, why in errors},
        },
    }
    if operation.body:
        written["requestBody"] = {"required": True, "content": _body(operation, schemas)}
    return written


def _parameters(operation: Operation) -> Iterator[Schema]:
    for name in re.findall(r"\{(\w+)", operation.path):
        yield {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
    if operation.query:
        own = msgspec.json.schema(operation.query)["$defs"][operation.query.__name__]
        for name, schema in own["properties"].items():
            required = name in own["required"]
            yield {"name": name, "in": "query", "required": required, "schema": schema}


def _body(operation: Operation, schemas: Mapping[Any, Schema]) -> Schema:
    if operation.body is not bytes:
        return {JSON: {"schema": schemas[operation.body], "example": operation.example}}
    file = {"type": "string", "format": "binary"}
    content: Schema = {"application/octet-stream": {"schema": file, "example": operation.example}}
    if operation.takes_form:
        form = {"type": "object", "properties": {"file": {"type": "array", "items": file}}}
        content["multipart/form-data"] = {"schema": form}
    return content
