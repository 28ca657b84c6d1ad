"""The comments and variations of a saved game, checked by playing them through."""

from typing import Any

from msgspec.structs import replace

from parlour.formats.saved_game import Line, Note, RecordedMove, SavedGame, replay
from parlour.formats.text import paragraphs
from parlour.refusal import Refusal


def checked_line(saved: SavedGame, line: Line, state: Any) -> tuple[Line, Any]:
    """A line of `saved` from `state`, in standard spelling, and where it ends. Raises Refusal."""
    noted = {note.ply for note in line.notes}
    if len(noted) < len(line.notes) or not noted <= set(range(len(line.moves) + 1)):
        raise Refusal("bad_record", "Each note must be on a different position of its line.")
    moves: list[RecordedMove] = []
    states = {0: state}
    steps = replay(replace(saved, moves=line.moves, notes=()), state)
    for entry, played in zip(line.moves, steps, strict=True):
        moves.append(RecordedMove(entry.seat, played.move))
        state = played.state
        if len(moves) in noted:
            states[len(moves)] = state
    notes = (
        Note(note.ply, paragraphs(note.comment), _variations(saved, note, states[note.ply]))
        for note in sorted(line.notes, key=lambda note: note.ply)
    )
    return Line(moves, tuple(note for note in notes if note.comment or note.variations)), state


def _variations(saved: SavedGame, note: Note, state: Any) -> tuple[Line, ...]:
    try:
        return tuple(checked_line(saved, line, state)[0] for line in note.variations)
    except Refusal as refusal:
        if "ply" in refusal.phrase.params:
            raise  # The innermost variation has been named, which keeps the message short.
        raise Refusal(
            "bad_record",
            "In a variation from ply {ply} of its line: {why}",
            ply=note.ply,
            why=refusal.phrase,
        ) from None
