"""Each game's look in a terminal. A game that is not listed gets the plain one."""

from typing import Any

from parlour.cli.play.renderer import Renderer
from parlour.cli.play.renderers.plain import PlainRenderer

RENDERERS: dict[str, Renderer[Any]] = {}


def renderer_for(game_id: str) -> Renderer[Any]:
    return RENDERERS.get(game_id, PlainRenderer())
