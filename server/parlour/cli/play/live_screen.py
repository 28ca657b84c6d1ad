"""What is printed as a live room changes."""

from typing import Any

import msgspec
from rich.console import Console

from parlour.cli.play.clocks import read_clock, time_control
from parlour.cli.play.renderer import Scene
from parlour.cli.play.renderers import renderer_for
from parlour.cli.play.renderers.plain import PlainRenderer
from parlour.cli.play.room_commands import commands_in, offers_to_answer
from parlour.cli.play.screen import Screen, told_apart
from parlour.cli.play.server_text import marked, printable
from parlour.client import Client, Room, State
from parlour.client.messages import Last
from parlour.features.rooms.messages import LastMove
from parlour.games import Phrase
from parlour.games.additions import has_own_boards
from parlour.games.registry import GAMES

PAUSED = "The game is paused. Whoever ignores an offer to resume for 7 days can lose by a claim."
RACE_CLAIM = "Once you have finished, a claim can end the race on the scores, so you may lose."


class LiveScreen(Screen):
    def __init__(self, client: Client, room: Room, console: Console) -> None:
        super().__init__(console, renderer_for(room.state.game))
        self._client, self._room = client, room
        self._game = GAMES.get(room.state.game)
        self.state: State | None = None
        """The one that was shown last."""
        self.names: list[str] = []
        self.may_claim = False

    def update_commands(self) -> None:
        self.commands = commands_in(self._room, may_claim=self.may_claim)

    def offer_claim(self) -> None:
        self.may_claim = True
        self.say("A player has left. Wait for them, or type claim.", "yellow")
        if self._game and has_own_boards(self._game):
            self.say(RACE_CLAIM, "yellow")

    def show_title(self) -> None:
        state = self._room.state
        name = self._game.name if self._game else printable(state.game)
        terms = [time_control(self._room)] if state.clock else []
        self.say(", ".join([name, *terms, *(["rated"] if state.rated else [])]), "bold")

    def show_clock(self) -> None:
        self.say(read_clock(self._room, self.names, self._client.now()), "dim")

    def _typed(self, value: Any, field: str) -> Any:
        if self._game:
            try:
                return msgspec.convert(value, getattr(self._game, field))
            except msgspec.ValidationError:  # The server has another version of this game.
                self._game, self.renderer = None, PlainRenderer()
        return value

    def told(self, last: Last) -> LastMove:
        events = [self._typed(event, "event_type") for event in last.events]
        said = Phrase(last.narration.message) if last.narration else msgspec.UNSET
        return LastMove(last.seat, last.move, events, said)

    def _scene_of(self, state: State) -> Scene[Any]:
        last = self.told(state.last) if state.last else None
        view = self._typed(state.view, "view_type")
        seat = self._room.seat_to_move(state)
        legal = () if seat is None else state.legal
        seat = next(iter(self._room.seats), None) if seat is None else seat
        return Scene(view, self.names, seat, state.to_move, legal, last)

    def show_state(self, state: State) -> None:
        if state.status == "waiting" and self._room.state.status != "waiting":
            return  # The computer has filled the room already.
        state = msgspec.convert(printable(msgspec.to_builtins(state)), State)
        before, self.state = self.state, state
        self.names = told_apart(
            [
                marked(seat.name, seat.member) if seat and seat.name else f"Player {at + 1}"
                for at, seat in enumerate(state.seats)
            ]
        )
        self.update_commands()
        if state.status == "waiting":
            self._show_waiting(state, before)
            return
        if state.declined:
            self.say("The challenge was declined.", "yellow")
        if state.view is not None and None not in state.seats:
            self._show_board(state, before)
        if (result := state.result) and not (before and before.result):
            self.show_result(self.names, result.winners, result.scores, result.reason)
        self._show_offers(state, before)
        if state.result:
            return
        is_news = not before or (before.to_move, before.status) != (state.to_move, state.status)
        moved = before and before.ply != state.ply and state.last
        mine = moved and moved.seat in self._room.seats
        if state.clock and (is_news or (mine and not state.clock.days)):
            self.show_clock()
        if state.paused:
            self.say(PAUSED, "yellow")
        elif self._room.seat_to_move(state) is None and is_news:
            self.say(f"Waiting for {' and '.join(self.names[at] for at in state.to_move)}.", "dim")

    def _show_waiting(self, state: State, before: State | None) -> None:
        if before is None:
            who = marked(state.invited.name, state.invited.member) if state.invited else "players"
            self.say(f"Waiting for {who}. The invite link is")
            self.say_unbroken(printable(self._room.link))
            self.list_commands("Meanwhile")
        elif before.seats != state.seats:
            seated = [name for name, seat in zip(self.names, state.seats, strict=True) if seat]
            self.say(f"Waiting for {state.seats.count(None)} more. Seated: {', '.join(seated)}.")

    def _show_board(self, state: State, before: State | None) -> None:
        shown, scene = self.scene, self._scene_of(state)
        if shown is None or before is None:
            self.scene = scene
            if not self._room.seats:
                self.list_commands("You are watching. Commands")
            elif not state.result:
                self.introduce()
            self.show(scene, whole=True)
        elif (before.ply, before.last) != (state.ply, state.last):
            if state.ply < before.ply:
                self.say("The game has gone back to an earlier position.", "yellow")
                self.show(scene, narrate=False, whole=True)
            elif self._is_a_rivals_board(scene) and not state.result:
                self.scene = scene
            else:
                self.show(scene)
        elif (scene.legal, scene.to_move) != (shown.legal, shown.to_move):
            self.scene = scene

    def _is_a_rivals_board(self, scene: Scene[Any]) -> bool:
        """In a race, their every move would break into the line being typed."""
        racing = bool(self._game and has_own_boards(self._game) and self._room.seats)
        same = self.scene is not None and scene.legal == self.scene.legal
        return racing and same and scene.last is not None and scene.last.seat != scene.seat

    def _show_offers(self, state: State, before: State | None) -> None:
        if (no := state.last_declined) and not (before and before.last_declined == no):
            self.say(f"{self.names[no.seat]} declines: {no.kind}.", "yellow")
        for offer in state.offers:
            answer = " Type accept or decline." * (offer in offers_to_answer(self._room, state))
            self.say(f"{self.names[offer.seats[0]]} offers: {offer.kind}.{answer}", "yellow")
