"""Recomputes every tournament's standings and every rating from the rooms in the store."""

import asyncio
import time
from collections import Counter, defaultdict

import msgspec

from parlour.features.ratings.card import HistoryEntry, RatingCard
from parlour.features.ratings.glicko import Encounter, Rating, after_period
from parlour.features.rooms.room import Room
from parlour.features.tournaments import views
from parlour.features.tournaments.tournament import Tournament
from parlour.runtime.stored import unpack
from parlour.store.store import STAMP_SIZE
from tests.faults.audit import all_in, all_of
from tests.faults.checker import Finding
from tests.support.referee import disagreements
from tests.support.stores import answered

MARKS = {(0,): "10", (1,): "01", (0, 1): "=="}


async def settled(store, history, patience):
    """Waits for the last effects. Returns the findings, and a count of what was played.

    A restored backup has no `history`.
    """
    deadline = time.monotonic() + patience
    while True:
        rooms, tournaments, cards = await answered(read, store)
        findings = [*check_tournaments(rooms, tournaments, history), *check_ratings(rooms, cards)]
        if not findings or time.monotonic() > deadline:
            break
        await asyncio.sleep(0.5)
    played = Counter(one["system"] for one in tournaments if one["status"] == "over")
    played["games"] = sum(map(_is_rated, rooms.values()))
    return findings, played


async def read(store):
    tournaments, cards = [], {}
    for name in await all_of(store, "tournament", Tournament):
        stored, log = await store.history(f"tournament:{name}")
        whole = views.whole(unpack(stored[STAMP_SIZE:], Tournament), log, 0, 0)
        tournaments.append(msgspec.to_builtins(whole))
    for player, card in (await all_of(store, "ratings", RatingCard)).items():
        _, log = await store.history(f"ratings:{player}")
        cards[player] = card.ratings["kalah"], [unpack(entry, HistoryEntry) for entry in log]
    return await all_in(store, "rooms", Room), tournaments, cards


def check_tournaments(rooms, tournaments, history):
    made = defaultdict(list)
    for name, room in rooms.items():
        made[room.tournament].append(name)
    for tournament in tournaments:
        name = tournament["tournament"]
        found = [*_games(tournament, rooms), *_progress(tournament)]
        found += [("wrong standing", detail) for detail in disagreements(tournament)]
        if history:  # A backup reads rooms later, so it may have those of a round that it lacks.
            paired = sorted(game["room"] for game in tournament["games"] if game["room"])
            if paired != sorted(made[name]):
                found.append(("wrong pairing", f"it lists {paired}, and made {made[name]}"))
            found += _seen(tournament, history.tournaments[name])
        yield from (Finding(kind, f"{name}: {detail}") for kind, detail in found)
    for name in (
        history.tournaments.keys() - {t["tournament"] for t in tournaments} if history else ()
    ):
        yield Finding("lost tournament", name)


def _games(tournament, rooms):
    """Each pairing has its room, and that room's result if it came in time."""
    for game in (game for game in tournament["games"] if game["room"]):
        room = rooms.get(game["room"])
        if room is None or [seat.player for seat in room.seats] != game["players"]:
            yield "wrong pairing", f"{game['room']} is not a game between its players"
            continue
        counts = room.result and room.ended <= (tournament["ends"] or room.ended)
        marks = MARKS.get(room.result.winners, "a forfeit") if counts else None
        if game.get("results") != marks:
            yield "wrong result", f"{game['room']} counts as {game.get('results')}, not {marks}"


def _progress(tournament):
    """With no pause, one that has begun always has a game in play."""
    if tournament["status"] == "playing" and tournament["waiting_for"] not in ("games", "end"):
        yield "stuck tournament", f"it waits for the {tournament['waiting_for']}"


def _seen(tournament, seen):
    games = tournament["games"]
    for room, _ in seen.paired - {(g["room"], player) for g in games for player in g["players"]}:
        yield "lost pairing", f"a player was sent to {room}"
    for room, marks in seen.results - {(game["room"], game.get("results")) for game in games}:
        yield "lost result", f"{room} was seen to end {marks}"


def _is_rated(room):
    return bool(room.rated and room.result and room.result.reason != "aborted")


def check_ratings(rooms, cards):
    """Games that overlap may count in either order, so only the order is taken from the card."""
    played = defaultdict(list)
    for name, room in rooms.items():
        for seat in room.seats if _is_rated(room) else ():
            played[seat.player].append(name)
    for player in played.keys() | cards.keys():
        stored, log = cards.get(player, (Rating(), []))
        if (counted := sorted(entry.room for entry in log)) != sorted(played[player]):
            yield Finding("wrong rating", f"{player} played {played[player]}, counted {counted}")
            continue
        rating, held, stale_before = Rating(), [1500], {}
        for entry in log:
            room = rooms[entry.room]
            (at,) = room.seats_of(player)
            other, winners = room.seats[1 - at].rating, room.result.winners
            score = (at in winners) / len(winners)
            rating = after_period(rating, [Encounter(other.rating, other.deviation, score)])
            change = room.seats[at].rating_change
            if not change or change.after != rating.rating:
                yield Finding("wrong rating", f"{entry.room} shows {change}, not {rating.rating}")
            if room.seats[at].rating.rating not in held[stale_before.get(room.tournament, 0) :]:
                yield Finding("wrong rating", f"{entry.room} began with a stale or unknown one")
            if room.tournament:
                stale_before[room.tournament] = len(held)
            held.append(rating.rating)
        if (stored.rating, stored.deviation, stored.games) != (
            rating.rating,
            rating.deviation,
            len(log),
        ):
            yield Finding("wrong rating", f"{player} has {stored}, and should have {rating}")
