"""Lorenzo positions built to order. Seat 0 is to move, and seat 1 is its first opponent."""

import pytest
from msgspec.structs import astuple, replace

from parlour.games import IllegalMove
from parlour.games.lorenzo import Lorenzo
from parlour.games.lorenzo.box.board import FLOORS
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.state import MEMBERS, Family, Placement, State

GAME = Lorenzo()


def family(goods=(), tile="B2", **fields):
    """`goods` is a row of wood, stone, coin, servant, mp, fp and vp, or some of them by name."""
    lists = {name: tuple(value) for name, value in fields.items()}
    return Family(Goods(**goods) if isinstance(goods, dict) else Goods(*goods), tile, **lists)


class Table:
    def __init__(
        self,
        goods=(),
        *,
        seats=2,
        round=1,
        dice=(6, 6, 6),
        floors=None,
        placed=(),
        rivals=(),
        threats=("X11", "X21", "X31"),
        **own,
    ):
        families = [family(goods, **own), *rivals]
        families += [family()] * (seats - len(families))
        for seat, each in enumerate(families):
            gone = [member for who, member, _ in placed if who == seat]
            families[seat] = replace(each, members=tuple(m for m in MEMBERS if m not in gone))
        order = tuple(range(len(families)))
        cards = tuple((floors or {}).get(floor.id, 0) for floor in FLOORS)
        placements = tuple(Placement(*each) for each in placed)
        self.state = State(
            "seed", "actions", tuple(families), threats, order, (0,) * 5, round, dice, cards
        )
        self.change(placements=placements)
        self.events = []

    def change(self, **fields):
        self.state = replace(self.state, **fields)
        return self

    @property
    def mover(self):
        return GAME.to_move(self.state)[0]

    @property
    def legal(self):
        return GAME.legal(self.state, self.mover)

    @property
    def me(self):
        return self.state.families[0]

    @property
    def goods(self):
        return self.me.goods

    @property
    def values(self):
        return GAME.view(self.state, 0).families[0].members

    def play(self, *moves):
        for move in moves:
            assert move in self.legal, f"{move} is not among {self.legal}"
            self.last = GAME.play(self.state, self.mover, move)
            self.state = self.last.state
            self.events += self.last.events
        return self

    def turn(self, *moves, leaves=None):
        """A whole turn, which `leaves` that row of goods."""
        self.play(*moves, "end")
        return self.holds(*leaves) if leaves else self

    def holds(self, *row):
        assert astuple(self.goods) == row
        return self

    def refuses(self, move, because=None):
        assert move not in self.legal
        with pytest.raises(IllegalMove, match=because):
            GAME.play(self.state, self.mover, move)
        return self

    def end_round(self):
        """As if the round's last turn had just been played."""
        return self.change(turns=(0,), acted=True).play("end")
