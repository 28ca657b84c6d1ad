from collections.abc import Iterator

from parlour.features.pairing import waitlist
from parlour.features.pairing.waitlist import Waitlist
from parlour.features.rooms.effects import OpenRoom, TakeSeat
from parlour.runtime.effects import Effect
from parlour.runtime.kind import Kind


class WaitlistKind(Kind[Waitlist]):
    prefix = "waitlist"
    type = Waitlist
    backed_up = False  # A seek ends with its socket.

    def effects(self, record_id: str, old: Waitlist | None, new: Waitlist) -> Iterator[Effect]:
        # By seekers too, since one listed room may be tried for one after another.
        known = {(match.room, match.seekers) for match in old.matches} if old else set()
        for match in new.matches:
            if match.announced or (match.room, match.seekers) in known:
                continue
            if match.is_listed:
                (seeker,) = match.seekers
                yield TakeSeat(match.room, seeker.seat(), seeker.ticket)
            else:
                yield OpenRoom(match.room, waitlist.plan_for(match))

    def effect_answered(self, value: Waitlist, effect: Effect, *, accepted: bool) -> Waitlist:
        assert isinstance(effect, OpenRoom | TakeSeat)
        # A late answer may be about someone else who tried the same listed room.
        tickets = {
            one.ticket
            for match in value.matches
            if match.room == effect.room
            for one in match.seekers
        }
        if isinstance(effect, TakeSeat) and effect.occasion not in tickets:
            return value
        return (waitlist.announce if accepted else waitlist.call_off)(value, effect.room)
