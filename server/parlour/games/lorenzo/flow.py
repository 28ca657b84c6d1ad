"""One move being worked out: the State as it changes, and what there is to tell."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from parlour.games.lorenzo.box.board import MOST_FAITH
from parlour.games.lorenzo.effects import Instant
from parlour.games.lorenzo.events import Event, Gained, Paid, Purpose
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.state import Family, Source, State, Task


class Flow:
    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        """Whom `family`, `pay` and `receive` concern."""
        self.events: list[Event] = []
        self.reveals = False

    @property
    def family(self) -> Family:
        return self.state.families[self.seat]

    def change(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def set_family(self, family: Family) -> None:
        families = self.state.families
        self.change(families=(*families[: self.seat], family, *families[self.seat + 1 :]))

    def change_family(self, **fields: Any) -> None:
        self.set_family(replace(self.family, **fields))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def reveal(self) -> None:
        """Someone has learnt something, so there is no way back."""
        self.reveals = True
        self.change(checkpoints=())

    def pay(self, goods: Goods, purpose: Purpose) -> None:
        if goods:
            self.change_family(goods=self.family.goods - goods)
            self.tell(Paid(self.seat, goods, purpose))

    def receive(self, goods: Goods, source: Source) -> None:
        held = self.family.goods
        if held.fp + goods.fp > MOST_FAITH:
            goods = replace(goods, fp=MOST_FAITH - held.fp)
        if goods:
            self.change_family(goods=held + goods)
            self.tell(Gained(self.seat, goods, source))

    def first(self, source: Source, effects: Iterable[Instant]) -> None:
        """Resolve these next, in order, before the rest of the agenda."""
        self.change(agenda=(*[Task(source, effect) for effect in effects], *self.state.agenda))


Choices = dict[str, Callable[[Flow], None]]
"""Each move that is open, and what it does. `legal` and `play` both read this, so they agree."""


def without(items: tuple[Any, ...], unwanted: object) -> tuple[Any, ...]:
    return tuple(item for item in items if item != unwanted)
