"""Which commands a room takes from this player at present."""

from parlour.cli.play.screen import LOG_HELP
from parlour.client import Room, State
from parlour.client.messages import Offer
from parlour.games import Game
from parlour.games.registry import GAMES

COMMANDS = {
    "log": LOG_HELP,
    "clock": "show the time that is left",
    "hint": "suggest a move",
    "computer": "computer 3 gives a free seat to the computer, at a level from 1 to 5",
    "draw": "offer a draw",
    "takeback": "ask to take a move back",
    "pause": "ask for a pause",
    "resume": "ask to end the pause",
    "rematch": "offer to play again",
    "accept": "accept the offer that is open",
    "decline": "decline it, or withdraw your own",
    "claim": "claim the game from a player who has left",
    "restart": "start the game over",
    "abort": "call the game off",
    "resign": "give the game up",
    "say": "say TEXT writes to the chat",
    "quit": "leave; a seat is kept for you",
}
OFFERS = ("draw", "takeback", "pause", "resume", "rematch")


def offers_to_answer(room: Room, state: State) -> list[Offer]:
    return [offer for offer in state.offers if set(room.seats).difference(offer.seats)]


def may_play_again(room: Room) -> bool:
    return bool(room.seats) and None not in room.state.seats and not room.state.tournament


def commands_in(room: Room, *, may_claim: bool) -> dict[str, str]:
    """The server has the last word, and says why if one of the others is typed."""
    state, game = room.state, GAMES.get(room.state.game)
    seats = [seat for seat in state.seats if seat]
    mine = [seat for at, seat in enumerate(state.seats) if seat and at in room.seats]
    waiting, over = state.status == "waiting", state.status == "over"
    playing = state.status == "playing" and not all(seat.out for seat in mine)
    rivals = len(state.seats) > 1

    def allows(name: str) -> bool:
        return name not in state.forbidden

    taken = {
        "log": not waiting,
        "clock": state.clock and state.status == "playing",
        "hint": playing and allows("hints") and (not game or type(game).hint is not Game.hint),
        "computer": waiting and state.host in room.seats and not (state.rated or state.invited),
        "draw": playing and rivals and not any(seat.bot and not seat.out for seat in seats),
        "takeback": playing and rivals and allows("takebacks"),
        "pause": playing and allows("pause") and not state.paused,
        "resume": playing and state.paused,
        "rematch": over and may_play_again(room),
        "accept": offers_to_answer(room, state),
        "decline": mine and state.offers,
        "claim": playing and may_claim,
        "restart": len(mine) == len(state.seats) and allows("takebacks"),
        "abort": allows("abort")
        and mine
        and (waiting or (playing and not all(seat.seq for seat in seats))),
        "resign": playing,
        "say": not state.chat_off and allows("chat"),
        "quit": True,
    }
    return {name: meaning for name, meaning in COMMANDS.items() if taken[name]}
