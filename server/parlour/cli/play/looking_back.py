"""Stepping through a game that is over."""

from parlour.cli.play.screen import LOG_HELP, Command, Screen
from parlour.cli.play.sitting import Sitting
from parlour.formats.saved_game import SavedGame
from parlour.formats.text import paragraphs

COMMANDS = {
    "next": "the next move; so does Enter",
    "back": "the move before",
    "start": "the opening",
    "end": "the last position",
    "go": "go 12 shows the position after move 12",
    "log": LOG_HELP,
    "play": "play on from here, in a new game",
    "quit": "leave",
}


def _show(sitting: Sitting, screen: Screen, ply: int, *, whole: bool) -> None:
    record, scene = sitting.record, sitting.scene_after(ply)
    screen.show(scene, whole=whole)
    for note in record.notes:
        if note.ply == ply and note.comment:
            screen.say(paragraphs(note.comment), "cyan")
    if ply == len(record.moves) and (result := record.result):
        screen.show_result(scene.names, result.winners, result.scores, result.reason)


def look_through(sitting: Sitting, screen: Screen) -> SavedGame | None:
    """Returns the game up to a move, if it is to be played on from there."""
    record = sitting.record
    ply = last = len(record.moves)
    screen.commands = COMMANDS
    screen.say(", ".join(filter(None, (" v ".join(record.players), record.event, record.date))))
    _show(sitting, screen, ply, whole=True)
    screen.list_commands("Commands")
    while True:
        try:
            line = input(f"Move {ply} of {last}> ")
        except (KeyboardInterrupt, EOFError):
            screen.say("")
            return None
        steps = {"next": ply + 1, "back": ply - 1, "start": 0, "end": last}
        match screen.read(line.strip() or "next"):
            case None:
                pass
            case Command("quit"):
                return None
            case Command("log", wanted):
                moves = [sitting.scene_after(at).last for at in range(1, ply + 1)]
                screen.show_log([move for move in moves if move], wanted)
            case Command("play") if ply == last and sitting.seat() is None:
                screen.complain("The game is over here. Go back a move or more first.")
            case Command("play"):
                sitting.rewind(ply)
                return sitting.record
            case Command(name, words):
                target = steps.get(name, int(words) if words.isdecimal() else -1)
                if 0 <= target <= last:
                    ply, step = target, target - ply
                    _show(sitting, screen, ply, whole=step != 1)
                else:
                    screen.complain(f"The positions go from 0 to {last}. Type start or end.")
            case _:
                screen.complain("To make moves of your own from here, type play.")
