"""What a seat or a spectator may know. Cards and tiles are named by id: see `catalogue.py`."""

from msgspec import Struct

from parlour.games.lorenzo.access import Reach, reach
from parlour.games.lorenzo.effects import ExtraCard, ExtraWork
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.modifiers import member_values
from parlour.games.lorenzo.rounds import next_order
from parlour.games.lorenzo.scoring import Tally, ranking, tally
from parlour.games.lorenzo.state import Family, Member, Phase, Placement, State, Task


class FamilyView(Struct, frozen=True, omit_defaults=True, gc=False):
    goods: Goods
    tile: str | None
    members: dict[Member, int]
    """Those not placed yet, with their values."""
    cards: tuple[int, ...]
    in_hand: int = 0
    excommunications: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    copy: tuple[str, str] | None = None
    favoured: tuple[Member, int] | None = None


class Final(Struct, frozen=True, gc=False):
    tallies: list[Tally]
    ranking: list[int]


class View(Struct, frozen=True, omit_defaults=True, gc=False):
    phase: Phase
    round: int
    dice: tuple[int, ...]
    order: tuple[int, ...]
    next_order: tuple[int, ...]
    """As the Council Palace stands."""
    turns: tuple[int, ...]
    threats: tuple[str, ...]
    floors: tuple[int, ...]
    placements: tuple[Placement, ...]
    families: list[FamilyView]
    agenda: tuple[Task, ...] = ()
    raised: int = 0
    acted: bool = False
    hand: tuple[str, ...] = ()
    packet: tuple[str, ...] = ()
    reach: Reach | None = None
    """For the mover, while they have a space to choose."""
    final: Final | None = None


def view(state: State, seat: int | None) -> View:
    own = None if seat is None else state.families[seat]
    return View(
        phase=state.phase,
        round=state.round,
        dice=state.dice,
        order=state.order,
        next_order=next_order(state),
        turns=state.turns,
        threats=state.threats,
        floors=state.floors,
        placements=state.placements,
        families=[_family(family, state.dice) for family in state.families],
        agenda=state.agenda,
        raised=state.raised,
        acted=state.acted,
        hand=own.hand if own else (),
        packet=own.packet if own else (),
        reach=_reach(state) if state.phase == "actions" and seat == state.turns[0] else None,
        final=_final(state) if state.phase == "over" else None,
    )


def _family(family: Family, dice: tuple[int, ...]) -> FamilyView:
    return FamilyView(
        goods=family.goods,
        tile=family.tile,
        members=member_values(family, dice) if dice else {},
        cards=family.cards,
        in_hand=len(family.hand),
        excommunications=family.excommunications,
        leaders=family.leaders,
        discarded=family.discarded,
        used=family.used,
        copy=family.copy,
        favoured=family.favoured,
    )


def _reach(state: State) -> Reach | None:
    if not state.agenda:
        return None if state.acted else reach(state)
    effect = state.agenda[0].effect
    return reach(state, effect) if isinstance(effect, ExtraCard | ExtraWork) else None


def _final(state: State) -> Final:
    return Final([tally(state, seat) for seat in range(len(state.families))], ranking(state))
