"""The `parlour serve` command."""

from functools import wraps
from typing import Any

from parlour.cli.settings import Settings


@wraps(Settings, assigned=("__annotations__",), updated=())  # Its fields are the command's flags.
def serve(**flags: Any) -> None:
    """Serve the page, the HTTP API and the WebSocket."""
    from parlour.cli.launch import launch

    launch(Settings(**flags))
