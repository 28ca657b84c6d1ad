"""Setting up: the turn order, the bonus tiles and the draft of leaders."""

from functools import partial

from msgspec.structs import replace

from parlour.games.chance import Chance
from parlour.games.lorenzo import rounds
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.box.tiles import ADVANCED_TILES, BASIC_TILE, EXCOMMUNICATIONS
from parlour.games.lorenzo.events import ChoseTile, Kept
from parlour.games.lorenzo.flow import Choices, Flow, without
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.state import Family, State

HAND = 4


def set_up(seats: int, seed: str, *, leaders: bool) -> State:
    order = tuple(Chance(seed, "order").shuffled(range(seats)))
    tiles = Chance(seed, "excommunications").shuffled(EXCOMMUNICATIONS.values())
    threats = tuple(next(t.id for t in tiles if t.period == period) for period in (1, 2, 3))
    tile = None if leaders else BASIC_TILE
    families = tuple(
        Family(Goods(wood=2, stone=2, coin=5 + order.index(seat), servant=3), tile)
        for seat in range(seats)
    )
    flow = Flow(State(seed, "tiles", families, threats, order, turns=order[::-1]), order[0])
    if not leaders:
        rounds.begin_round(flow)
    return flow.state


def choices(state: State, seat: int) -> Choices:
    if state.phase == "tiles":
        taken = [family.tile for family in state.families]
        tiles = [tile for tile in ADVANCED_TILES if tile not in taken]
        return {f"tile {tile.lower()}": partial(_take_tile, tile) for tile in tiles}
    packet = state.families[seat].packet
    return {f"keep {leader.lower()}": partial(_keep, leader) for leader in packet}


def _take_tile(tile: str, flow: Flow) -> None:
    flow.change_family(tile=tile)
    flow.tell(ChoseTile(flow.seat, tile))
    flow.change(turns=flow.state.turns[1:])
    go_on(flow)


def _keep(leader: str, flow: Flow) -> None:
    family = flow.family
    flow.change_family(hand=(*family.hand, leader), packet=without(family.packet, leader))
    flow.tell(Kept(flow.seat))
    flow.change(turns=without(flow.state.turns, flow.seat))
    go_on(flow)


def go_on(flow: Flow) -> None:
    """Once nobody is waited for, deal the packets or pass them on."""
    state = flow.state
    if state.turns:
        return
    if state.phase == "tiles":
        deck = Chance(state.seed, "leaders").shuffled(LEADERS)
        packets = {seat: tuple(deck[seat * HAND : (seat + 1) * HAND]) for seat in state.order}
    else:
        givers = (*state.order[1:], state.order[0])
        pairs = zip(state.order, givers, strict=True)
        packets = {seat: state.families[giver].packet for seat, giver in pairs}
    last = len(packets[state.order[0]]) == 1
    families = list(state.families)
    for seat, packet in packets.items():
        family = families[seat]
        forced = replace(family, hand=(*family.hand, *packet), packet=())
        families[seat] = forced if last else replace(family, packet=packet)
    flow.change(phase="draft", families=tuple(families), turns=tuple(sorted(state.order)))
    flow.reveal()
    if last:
        rounds.begin_round(flow)
