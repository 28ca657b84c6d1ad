"""An estimate of the score that a family will end with, up to a constant."""

from functools import lru_cache

from msgspec.structs import replace

from parlour.bots.lorenzo import worth
from parlour.games.lorenzo.box import board
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.box.tiles import EXCOMMUNICATIONS
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.modifiers import member_values, modifiers
from parlour.games.lorenzo.rounds import next_order, period
from parlour.games.lorenzo.scoring import military_prize, tally
from parlour.games.lorenzo.state import MEMBERS, Family, State

TURNS = len(MEMBERS)
"""In a round."""
LEFTOVER = 1 / board.RESOURCES_PER_POINT
PIP = 0.43
"""Of a member that is still to be placed."""
HEAD_START = 1.6
"""Of each place in the next round's order."""
LAST_EXCOMMUNICATION = 8.6
"""Until the last round, when the tally tells."""
FRESH = 1.4
"""What the first unit of a stock is worth, as a multiple of its price."""
HOPE = 0.8
"""The share of a leader's worth that counts once its requirement is nearly met."""
SPARE_LEADER = 2.4
"""A leader in hand can be discarded just when a privilege is needed."""
CHARACTERS_A_TURN = 0.18
TERRITORIES_A_TURN = 0.069
FAITH_A_TURN = 0.93
CROWDING = 1.5
STOCKS = (3.2, 3.2, 8.2, 6.1, 18.0)
"""How much wood, stone, coin, servant and mp a family has a ready use for."""


def prospects(state: State, seat: int) -> float:
    if state.phase == "over":
        return tally(state, seat).total
    family = state.families[seat]
    now = 0
    if state.phase == "actions":
        now = state.turns.count(seat) - (state.acted and state.turns[0] == seat)
    later = board.ROUNDS - state.round
    turns = now + TURNS * later
    score = family.goods.vp + _stock(family.goods, turns)
    score += _cards(family.cards, turns) + _leaders(family, turns)
    score += _faith(state, seat, now) + military_prize(state, seat) / (1 + turns / 8)
    score += sum(_penalty(tile) for tile in family.excommunications) * turns / TURNS
    if now:
        values = sorted(member_values(family, state.dice).values())
        score += PIP * sum(values[-now:])
    if later:
        score -= HEAD_START * next_order(state).index(seat)
    return score


def _stock(goods: Goods, turns: int) -> float:
    """Each further unit is worth less, and all sink to their final value as the turns run out."""
    useful = min(turns / 5, 1) ** 0.6
    held = (goods.wood, goods.stone, goods.coin, goods.servant, goods.mp)
    total = LEFTOVER * sum(held[:-1])
    for amount, price, stock in zip(held, worth.PRICES, STOCKS, strict=False):
        total += useful * FRESH * price * amount / (1 + amount / (3 * stock))
    return total


@lru_cache(maxsize=4096)
def _cards(cards: tuple[int, ...], turns: int) -> float:
    kinds = [CARDS[card].kind for card in cards]
    total = sum(map(worth.card_worth, cards)) * max(turns - 1, 0) / TURNS
    total += modifiers(Family(Goods(), cards=cards)).final_points
    total += _collection(
        board.CHARACTER_POINTS, kinds.count("character"), turns * CHARACTERS_A_TURN
    )
    total += _collection(
        board.TERRITORY_POINTS, kinds.count("territory"), turns * TERRITORIES_A_TURN
    )
    # Only six of a kind fit, and the cards of later periods are better.
    crowding = sum(max(kinds.count(kind) + turns * 0.2 - 6, 0) for kind in ("building", "venture"))
    return total - CROWDING * crowding


def _collection(points: tuple[int, ...], owned: int, more: float) -> float:
    """The points of a set, with the cards that are likely to join it."""
    whole, part = divmod(min(owned + more, board.MOST_CARDS), 1)
    return points[int(whole)] * (1 - part) + points[min(int(whole) + 1, board.MOST_CARDS)] * part


def _leaders(family: Family, turns: int) -> float:
    rounds = turns / TURNS
    total = sum(worth.leader_worth(family.acts_as(leader)) * rounds for leader in family.leaders)
    return total + sum(hope(family, leader, rounds) for leader in family.hand)


def hope(family: Family, leader: str, rounds: float) -> float:
    """For a leader in hand: its chance of being played in time, or else a late privilege."""
    progress = max(
        sum(min(family.count(thing) / amount, 1) for thing, amount in needs.items()) / len(needs)
        for needs in LEADERS[leader].needs
    )
    fallback = SPARE_LEADER * min(rounds, 1)
    return fallback + HOPE * worth.leader_worth(leader) * max(rounds - 0.5, 0) * progress**2


def _penalty(tile: str) -> float:
    return worth.each_round(EXCOMMUNICATIONS[tile].effect)


def _faith(state: State, seat: int, now: int) -> float:
    """Faith as points, less the risk of the coming report."""
    family = state.families[seat]
    faith = family.goods.fp
    points = board.FAITH_POINTS[faith]
    if state.phase == "vatican" and seat not in state.turns:
        return 1.4 * points
    turns = now + TURNS * (state.round % 2)
    missing = board.FAITH_NEEDED[period(state) - 1] - faith
    if missing <= 0:
        return points
    risk: float = min(missing / (FAITH_A_TURN * turns + 1), 1) ** 0.7
    return points + risk * _threat(state, seat)


def _threat(state: State, seat: int) -> float:
    tile = state.threats[period(state) - 1]
    rounds = board.ROUNDS - 2 * period(state)
    if rounds:
        return _penalty(tile) * rounds
    if state.round < board.ROUNDS:
        return -LAST_EXCOMMUNICATION
    families = list(state.families)
    families[seat] = replace(families[seat], excommunications=(tile,))
    return tally(replace(state, families=tuple(families)), seat).total - tally(state, seat).total
