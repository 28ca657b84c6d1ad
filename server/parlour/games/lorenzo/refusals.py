"""Why a move is not legal, in plain words. Only the mover's own view is consulted."""

from collections.abc import Collection

from parlour.games.lorenzo.access import Bar, Reach
from parlour.games.lorenzo.box.board import MOST_CARDS, TOWER_FEE
from parlour.games.lorenzo.state import MEMBERS
from parlour.games.lorenzo.view import View
from parlour.phrase import Phrase, phrase

EXAMPLES = 8
BARS: dict[Bar, Phrase] = {
    "closed": phrase("That space is closed with this number of players."),
    "occupied": phrase("That space is taken."),
    "no_market": phrase("Your excommunication bars you from the market."),
    "empty": phrase("The card on that floor is gone."),
    "full": phrase(
        "You already have {count, plural, one {# card} other {# cards}} of that kind.",
        count=MOST_CARDS,
    ),
    "military": phrase("You hold too few military points for another territory."),
    "fee": phrase(
        "Someone is in that tower, "
        "and you can't pay the fee of {count, plural, one {# coin} other {# coins}}.",
        count=TOWER_FEE,
    ),
    "cost": phrase("You can't pay for that card."),
}


def explain(view: View, seat: int, move: str, legal: Collection[str]) -> Phrase:
    verb, target, *_ = *move.split(), "", ""
    reason = None
    if view.reach and verb in view.reach.actors:
        reason = _about_space(view.reach, verb, target, legal)
    elif view.reach and verb in MEMBERS and not view.agenda:
        reason = phrase("That family member is already placed.")
    elif view.phase == "actions" and not view.agenda and not view.raised:
        reason = _about_turn(view, seat, verb, target.upper())
    if reason:
        return reason
    moves = list(legal)[:EXAMPLES]
    if len(legal) > EXAMPLES:
        return phrase("That is not open to you now. You can play: {moves}, and so on.", moves=moves)
    return phrase("That is not open to you now. You can play: {moves}.", moves=moves)


def _about_space(reach: Reach, actor: str, space: str, legal: Collection[str]) -> Phrase | None:
    access = next((each for each in reach.spaces if each.space == space), None)
    if not access:
        return None
    if access.bar:
        return BARS[access.bar]
    fewest = dict(zip(map(str, reach.actors), access.servants, strict=True))[actor]
    if fewest is None:
        return phrase("One of your coloured family members is already there.")
    if near := [move for move in legal if move.split()[:2] == [actor, space]]:
        return phrase("That is the wrong number of servants. You can play: {moves}.", moves=near)
    return phrase(
        "You can't spare the servants: it takes {count} to raise the value that far.", count=fewest
    )


def _about_turn(view: View, seat: int, verb: str, leader: str) -> Phrase | None:
    family = view.families[seat]
    if verb in ("end", "pass") and not view.acted:
        return phrase("You must place a family member if you can, and pass if you can't.")
    if verb in MEMBERS:
        return phrase("You have placed a family member in this turn already.")
    if verb == "undo":
        return phrase(
            "There is nothing to undo: it stops at the start of your turn, and at a shown leader."
        )
    if verb in ("play", "discard") and leader not in view.hand:
        return phrase("That leader is not in your hand.")
    if verb == "play":
        return phrase("You don't meet that leader's requirement, or there is no leader to copy.")
    if verb == "activate" and leader in family.used:
        return phrase("You have used that leader in this round already.")
    if verb == "activate":
        return phrase("You have no such leader with an ability that can be used now.")
    return None
