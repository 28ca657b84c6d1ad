"""The files that a plug-in brings for the browser."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from parlour.games.registry import PLUGINS

_FOLDERS = {game.id: StaticFiles(directory=game.web_folder) for game in PLUGINS if game.web_folder}


def board_url(game_id: str) -> str | None:
    """Relative to the server's root."""
    return f"plugins/{game_id}/board.js" if game_id in _FOLDERS else None


async def plugin_file(request: Request) -> Response:
    folder, path = _FOLDERS.get(request.path_params["game"]), request.path_params["name"]
    if folder is None or path.startswith("."):
        raise HTTPException(404)
    response = await folder.get_response(path, request.scope)
    response.headers["Cache-Control"] = "no-cache"
    return response


ROUTES = [Route("/plugins/{game}/{name}", plugin_file)]
