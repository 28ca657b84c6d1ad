"""What was paid and gained, a sentence for each player's run of events."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from parlour.cli.play.renderers.lorenzo.words import effects_text, goods_text, source_name, words
from parlour.features.rooms.messages import LastMove
from parlour.games.lorenzo.box.tiles import BONUS_TILES
from parlour.games.lorenzo.events import ChoseTile, Event, Excommunicated, NewRound
from parlour.games.lorenzo.state import MEMBERS

VARIES_BY = ("space", "purpose", "area", "act", "by_choice")


def _deed(event: Event) -> str:
    tag, fields = str(event.__struct_config__.tag), msgspec.structs.asdict(event)
    blanks = {"value": fields.get("value"), "member": words().members.get(fields.get("member", ""))}
    for name in fields.keys() & {"source", "card", "leader"}:
        blanks["leader" if name == "leader" else "source"] = source_name(fields[name])
    if "goods" in fields:
        blanks["goods"] = goods_text(fields["goods"])
    if isinstance(event, ChoseTile):
        blanks["harvest"] = goods_text(BONUS_TILES[event.tile].harvest.goods)
        blanks["production"] = goods_text(BONUS_TILES[event.tile].production.goods)
    elif isinstance(event, Excommunicated):
        blanks["penalty"] = effects_text(event.tile).removesuffix(".")
    variant = next((str(fields[name]).lower() for name in VARIES_BY if name in fields), None)
    return (words().variants[tag][variant] if variant else words().deeds[tag]).format(**blanks)


def passages(events: Sequence[Event], names: Sequence[str]) -> Iterator[str]:
    for seat, run in groupby(events, lambda event: getattr(event, "seat", None)):
        if seat is not None:
            yield f"{names[seat]} {', '.join(map(_deed, run))}."
            continue
        for event in run:
            assert isinstance(event, NewRound)
            dice = dict(zip(MEMBERS, event.dice, strict=False))
            order = ", ".join(names[at] for at in event.order)
            yield words().round.format(round=event.round, name=order, **dice)


def narrate(last: LastMove, names: Sequence[str]) -> str:
    told = list(passages(last.events, names))
    if last.move == "end" or not told:
        told.insert(
            0, f"{names[last.seat]} {words().deeds['ended' if last.move == 'end' else 'idled']}."
        )
    return "\n".join(told)


def log(moves: Sequence[LastMove], names: Sequence[str]) -> list[str]:
    """Without the steps that were taken back."""
    standing: list[LastMove] = []
    for move in moves:
        if move.move != "undo":
            standing.append(move)
        elif own := [at for at, earlier in enumerate(standing) if earlier.seat == move.seat]:
            del standing[own[-1]]
    return list(passages([event for move in standing for event in move.events], names))
