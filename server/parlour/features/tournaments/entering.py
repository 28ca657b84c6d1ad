"""Entering a tournament, and leaving it."""

from msgspec.structs import replace

from parlour.features.tournaments.messages import Absence
from parlour.features.tournaments.tournament import (
    LARGEST_FIELD,
    Entrant,
    Tournament,
    require_unfinished,
)
from parlour.refusal import Refusal
from parlour.user_text import ANONYMOUS

REMEMBERED_REMOVALS = 1000


def join(tournament: Tournament, newcomer: Entrant) -> Tournament:
    """Someone who returns keeps their entry, with all that it has scored and nothing more."""
    at = tournament.place_of(newcomer.player)
    if at is not None and tournament.status == "over":
        return tournament
    if newcomer.player in tournament.barred:
        raise Refusal("not_allowed", "The director has removed you from this tournament.")
    if at is None:
        if refusal := why_closed(tournament):
            raise refusal
        if tournament.terms.rated and not newcomer.member:
            raise Refusal("members_only", "Only members can enter a rated tournament.")
        return replace(tournament, entrants=(*tournament.entrants, newcomer))
    old = tournament.entrants[at]
    new = replace(old, withdrawn=None, forfeits=0) if old.withdrawn else old
    if tournament.status == "waiting":
        new = newcomer
    return tournament if new == old else tournament.with_entrant(at, new)


def why_closed(tournament: Tournament) -> Refusal | None:
    """Why nobody new can enter."""
    system = tournament.terms.system
    if tournament.status == "over":
        return Refusal("not_allowed", "This tournament is over.")
    if tournament.status == "playing" and system in ("round_robin", "knockout"):
        return Refusal("not_allowed", "This tournament has begun, and takes no late entries.")
    if system == "swiss" and 2 * tournament.round > tournament.rounds:
        return Refusal("not_allowed", "It is too late to enter: half the rounds have been played.")
    if len(tournament.entrants) >= (most := LARGEST_FIELD[system]):
        return Refusal("limit_reached", "This tournament is full, with {most} players.", most=most)
    return None


def withdraw(tournament: Tournament, player: str, why: Absence = "left") -> Tournament:
    """A game that they are playing goes on, and counts."""
    at = tournament.place_of(player)
    if at is None or tournament.status == "over":
        return tournament
    if tournament.status == "waiting":
        entrants = tournament.entrants
        return replace(tournament, entrants=(*entrants[:at], *entrants[at + 1 :]))
    entrant = tournament.entrants[at]
    if entrant.withdrawn in (why, "removed"):
        return tournament
    return tournament.with_entrant(at, replace(entrant, withdrawn=why))


def remove(tournament: Tournament, player: str) -> Tournament:
    require_unfinished(tournament)
    if player in tournament.barred:
        return tournament
    if tournament.place_of(player) is None:
        raise Refusal("not_allowed", "That player is not in this tournament.")
    barred = (*tournament.barred, player)[-REMEMBERED_REMOVALS:]
    return replace(withdraw(tournament, player, "removed"), barred=barred)


def readmit(tournament: Tournament, player: str) -> Tournament:
    """They stay withdrawn until they join again."""
    require_unfinished(tournament)
    if player not in tournament.barred:
        return tournament
    if (at := tournament.place_of(player)) is not None:
        tournament = tournament.with_entrant(at, replace(tournament.entrants[at], withdrawn="left"))
    return replace(tournament, barred=tuple(one for one in tournament.barred if one != player))


def relabel(tournament: Tournament, player: str, username: str | None) -> Tournament:
    """They have registered under that username, or with None have deleted their account."""

    def label(one: Entrant) -> Entrant:
        if one.player != player:
            return one
        if username is None:
            return replace(one, name=ANONYMOUS, member="", bot_account=False)
        return replace(one, member=username)

    left = withdraw(tournament, player) if username is None else tournament
    new = replace(left, director=label(left.director), entrants=tuple(map(label, left.entrants)))
    return tournament if new == tournament else new
