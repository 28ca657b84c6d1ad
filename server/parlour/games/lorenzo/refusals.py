"""Why a move is not legal, in plain words. Only the mover's own view is consulted."""

from collections.abc import Collection

from parlour.games.lorenzo.access import Bar, Reach
from parlour.games.lorenzo.box.board import MOST_CARDS, TOWER_FEE
from parlour.games.lorenzo.state import MEMBERS
from parlour.games.lorenzo.view import View

EXAMPLES = 8
BARS: dict[Bar, str] = {
    "closed": "That space is closed with this number of players.",
    "occupied": "That space is taken.",
    "no_market": "Your excommunication bars you from the market.",
    "empty": "The card on that floor is gone.",
    "full": f"You already have {MOST_CARDS} cards of that kind.",
    "military": "You hold too few military points for another territory.",
    "fee": f"Someone is in that tower, and you can't pay the fee of {TOWER_FEE} coins.",
    "cost": "You can't pay for that card.",
}


def explain(view: View, seat: int, move: str, legal: Collection[str]) -> str:
    verb, target, *_ = *move.split(), "", ""
    reason = None
    if view.reach and verb in view.reach.actors:
        reason = _about_space(view.reach, verb, target, legal)
    elif view.reach and verb in MEMBERS and not view.agenda:
        reason = "That family member is already placed."
    elif view.phase == "actions" and not view.agenda and not view.raised:
        reason = _about_turn(view, seat, verb, target.upper())
    if reason:
        return reason
    more = ", and so on" if len(legal) > EXAMPLES else ""
    return f"That is not open to you now. You can play: {', '.join(list(legal)[:EXAMPLES])}{more}."


def _about_space(reach: Reach, actor: str, space: str, legal: Collection[str]) -> str | None:
    access = next((each for each in reach.spaces if each.space == space), None)
    if not access:
        return None
    if access.bar:
        return BARS[access.bar]
    fewest = dict(zip(map(str, reach.actors), access.servants, strict=True))[actor]
    if fewest is None:
        return "One of your coloured family members is already there."
    if near := [move for move in legal if move.split()[:2] == [actor, space]]:
        return f"That is the wrong number of servants. You can play: {', '.join(near)}."
    return f"You can't spare the servants: it takes {fewest} to raise the value that far."


def _about_turn(view: View, seat: int, verb: str, leader: str) -> str | None:
    family = view.families[seat]
    if verb in ("end", "pass") and not view.acted:
        return "You must place a family member if you can, and pass if you can't."
    if verb in MEMBERS:
        return "You have placed a family member in this turn already."
    if verb == "undo":
        return (
            "There is nothing to undo: it stops at the start of your turn, and at a shown leader."
        )
    if verb in ("play", "discard") and leader not in view.hand:
        return "That leader is not in your hand."
    if verb == "play":
        return "You don't meet that leader's requirement, or there is no leader to copy."
    if verb == "activate" and leader in family.used:
        return "You have used that leader in this round already."
    if verb == "activate":
        return "You have no such leader with an ability that can be used now."
    return None
