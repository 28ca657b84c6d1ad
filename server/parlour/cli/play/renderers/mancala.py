"""Kalah and Oware in a terminal. The first seat's row is at the bottom."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from parlour.cli.play.renderer import Renderer, Scene
from parlour.features.rooms.messages import LastMove
from parlour.games import kalah, oware

View = kalah.View | oware.View
COLOURS = ("yellow", "cyan")
ENDINGS = {
    "majority": "That is more than half of all the stones.",
    "repetition": "The position has repeated.",
    "cannot_feed": "No move can feed the empty row.",
}


def stones(count: int) -> str:
    return "1 stone" if count == 1 else f"{count} stones"


class MancalaRenderer(Renderer[View]):
    help = "Type the number beside one of your pits. Stones are sown anticlockwise."
    question = "which pit"

    def draw(self, scene: Scene[View]) -> RenderableType:
        view, count = scene.view, len(scene.view.pits[0])
        orders = (range(count), range(count - 1, -1, -1))

        def pits(seat: int) -> Text:
            held = (view.pits[seat][pit] for pit in orders[seat])
            cells = (Text(f"{n:^4}", f"bold {COLOURS[seat]}" if n else "dim") for n in held)
            return Text.assemble("│     │", Text("│").join(cells), "│     │")

        def numbers(seat: int) -> Text:
            line = Text(" " * 7)
            for pit in orders[seat]:
                is_open = seat == scene.seat and str(pit + 1) in scene.legal
                line.append(f"{pit + 1:^4} ", "bold" if is_open else "dim")
            return line

        def owner(seat: int) -> Text:
            name = scene.names[seat]
            line = Text(f"← {name}" if seat else f"{name} →", f"bold {COLOURS[seat]}")
            line.align("left" if seat else "right", max(5 * count + 13, line.cell_len))
            return line

        def rule(joint: str) -> str:
            return joint.join(["────"] * count)

        def store(seat: int) -> tuple[str, str]:
            return f"{view.stores[seat]:^5}", f"bold {COLOURS[seat]}"

        return Text("\n", no_wrap=True, overflow="ignore").join(
            [
                owner(1),
                numbers(1),
                Text(f"╭─────┬{rule('┬')}┬─────╮"),
                pits(1),
                Text.assemble("│", store(1), f"├{rule('┼')}┤", store(0), "│"),
                pits(0),
                Text(f"╰─────┴{rule('┴')}┴─────╯"),
                numbers(0),
                owner(0),
            ]
        )

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        mover, rival = names[last.seat], names[1 - last.seat]
        words = []
        for event in last.events:
            match event:
                case kalah.Sow(path=path):
                    words.append(f"{mover} sowed {stones(len(path))} from pit {last.move}.")
                case kalah.Capture(stones=taken):
                    words.append(f"That captures {stones(taken)}.")
                case kalah.Again():
                    words.append(f"The last one fell in the store, so {mover} moves again.")
                case oware.GrandSlam():
                    words.append(f"A grand slam takes nothing: it would leave {rival} no stones.")
                case oware.MustFeed():
                    words.append(f"{mover}'s row is empty, so {rival} must feed it.")
                case oware.End(ending):
                    words.append(ENDINGS[ending])
                case kalah.Sweep(stones=left):
                    swept = zip(names, left, strict=True)
                    words += [
                        f"{name} takes the {stones(n)} in their row." for name, n in swept if n
                    ]
        return " ".join(words)
