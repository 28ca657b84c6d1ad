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
        return replace(tournament, entrants=(*tournament.entrants, _numbered(tournament, newcomer)))
    old = tournament.entrants[at]
    new = replace(old, withdrawn=None, forfeits=0) if old.withdrawn else old
    if tournament.status == "waiting":
        is_same = newcomer.name == old.name
        new = (
            replace(newcomer, namesake=old.namesake) if is_same else _numbered(tournament, newcomer)
        )
    return tournament if new == old else tournament.with_entrant(at, new)


def _numbered(tournament: Tournament, newcomer: Entrant) -> Entrant:
    taken = [one.namesake or 1 for one in tournament.entrants if one.name == newcomer.name]
    return replace(newcomer, namesake=max(taken) + 1) if taken else newcomer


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
    if (at := tournament.place_of(player)) is None:
        raise Refusal("not_allowed", "That player is not in this tournament.")
    barred = (*tournament.barred, player)[-REMEMBERED_REMOVALS:]
    struck_off = tournament.struck_off
    if tournament.status == "waiting":
        struck_off = (*struck_off, tournament.entrants[at])[-REMEMBERED_REMOVALS:]
    return replace(withdraw(tournament, player, "removed"), barred=barred, struck_off=struck_off)


def readmit(tournament: Tournament, player: str) -> Tournament:
    """They stay withdrawn until they join again."""
    require_unfinished(tournament)
    struck_off = tuple(one for one in tournament.struck_off if one.player != player)
    if struck_off != tournament.struck_off:
        tournament = replace(tournament, struck_off=struck_off)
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
            return replace(one, name=ANONYMOUS, member="", bot_account=False, namesake=0)
        return replace(one, member=username)

    left = withdraw(tournament, player) if username is None else tournament
    new = replace(
        left,
        director=label(left.director),
        entrants=tuple(map(label, left.entrants)),
        struck_off=tuple(map(label, left.struck_off)),
    )
    return tournament if new == tournament else new
