"""Whose word it takes to pause a game, or to resume it."""

from collections.abc import Container

from msgspec.structs import replace

from parlour.features.rooms.play import continue_play, seats_to_move
from parlour.features.rooms.room import Offer, Room


def without_the_absent(room: Room, offer: Offer, absent: Container[str], now: int) -> Offer:
    """Whoever agreed to resume and left would lose on time, at a moment of another's choosing."""
    if offer.kind != "resume" or room.clock is None or room.clock.per_move:
        return offer
    seats = dict(room.taken())
    here = tuple(at for at in offer.seats if seats[at].player not in absent)
    return offer if here == offer.seats else Offer("resume", here, now)


def with_finished_racers(room: Room, offer: Offer) -> Offer:
    """They are not asked, since they need not stay."""
    if offer.kind not in ("pause", "resume") or not room.is_race():
        return offer
    racing = seats_to_move(room, room.state)
    finished = [at for at in room.still_in() if at not in (*racing, *offer.seats)]
    return replace(offer, seats=(*offer.seats, *finished))


def pause_or_resume_if_agreed(room: Room, now: int, absent: Container[str]) -> Room:
    """For when a seat that an offer awaited has been put out, or has got a stand-in."""
    offer = room.offer("resume" if room.paused else "pause")
    if offer is None or room.awaited(offer):
        return room
    others = tuple(other for other in room.offers if other is not offer)
    here = without_the_absent(room, offer, absent, now)
    if room.awaited(standing := with_finished_racers(room, here)):
        return replace(room, offers=(*others, standing) if here.seats else others)
    return continue_play(replace(room, offers=others), now, paused=not room.paused)
