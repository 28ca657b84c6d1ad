"""The computer helps nobody with a game that counts."""

from parlour.features.rooms.kind import at_stake_index
from parlour.formats.saved_game import find_game
from parlour.phrase import extracted
from parlour.refusal import Refusal
from parlour.store.store import Store


async def require_nothing_at_stake(store: Store, player: str, game_id: str) -> None:
    """Whatever the position: a live one can be mirrored, or reached by other moves."""
    game = find_game(game_id)
    if await store.count(at_stake_index(game.id, player)):
        raise Refusal(
            "not_allowed",
            "The computer gives no advice on {game} until your rated or tournament game is over.",
            game=extracted(game.name),
        )
