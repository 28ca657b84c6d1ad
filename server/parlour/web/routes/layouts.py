"""Mahjong layouts: the built-in ones, and those in an uploaded file."""

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.formats.layouts import MAX_BYTES, built_in_layouts, read_layouts
from parlour.web.http import json_response, read_upload, site_of


class LayoutQuery(msgspec.Struct, frozen=True):
    name: str = ""
    """For a layout that its file doesn't name."""


async def list_layouts(request: Request) -> Response:
    return json_response(built_in_layouts())


async def import_layouts(request: Request) -> Response:
    data = await read_upload(request, MAX_BYTES)
    name = msgspec.convert(dict(request.query_params), LayoutQuery).name
    return json_response(await site_of(request).node.workers.files.run(read_layouts, data, name))


ROUTES = [
    Route("/api/layouts", list_layouts),
    Route("/api/layouts", import_layouts, methods=["POST"]),
]
