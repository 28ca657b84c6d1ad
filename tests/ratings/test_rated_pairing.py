from parlour.features.lobby.messages import Listing
from parlour.features.pairing.waitlist import Seeker, Waitlist, free_rooms, listed_matches, update
from parlour.features.rooms.messages import RatingFrame
from parlour.features.rooms.room import SeatRating
from tests.support.members import registered
from tests.support.ratings import beat


def paired(ratings, seconds=0, listed=()):
    """The ratings of those who are matched. None is a casual seek."""
    seekers = tuple(
        Seeker(str(at), "node", str(at), "", "kalah", None, 2, rating=n and SeatRating(n, 50))
        for at, n in enumerate(ratings)
    )
    tickets = [one.ticket for one in seekers]
    after = update(Waitlist(seekers), "node", tickets, ["node"], "room", seconds * 1000)
    rooms = free_rooms(listed).get(seekers[0].pool(), ())
    matches = after.matches or listed_matches(after, "node", rooms, seconds * 1000)
    return [ratings[int(one.ticket)] for match in matches for one in match.seekers]


def test_the_nearest_rating_is_preferred_and_the_gap_widens_with_the_wait():
    assert paired([1500, 1640, 1450, 1900]) == [1500, 1450]
    assert paired([1000, 1500, 1600]) == [1500, 1600]
    assert paired([1500, 1950], seconds=9) == []
    assert paired([1500, 1950], seconds=10) == [1500, 1950]


def test_a_listed_room_takes_only_a_seek_of_its_own_kind_and_near_its_host():
    def room(**fields):
        return [Listing("r", "kalah", "waiting", ["H", None], 0, player_ids=["h", None], **fields)]

    rated = room(rated=True, ratings=[RatingFrame(1500, False), None])
    assert [paired([n], listed=rated) for n in (1600, 1700, None)] == [[1600], [], []]
    assert [paired([n], listed=room()) for n in (1500, None)] == [[], [None]]


async def test_two_who_are_far_apart_are_paired_by_waiting_alone(two_nodes, connect):
    one, other = two_nodes.nodes
    ada, bo, cy = [await registered(connect, node) for node in (one, one, other)]
    await beat(ada, bo)
    wish = {"game": "kalah", "clock": {"days": 11}, "rated": True}
    assert await (await connect(one)).refused("seek", **wish) == "members_only"
    await bo.do("seek", **wish | {"rated": False})
    for client in (ada, cy):
        await client.do("seek", **wish)
    room = (await cy.latest("paired"))["room"]
    await cy.do("join", room=room)
    assert sorted(round(seat["rating"]) for seat in cy.states[room]["ratings"]) == [1500, 1662]
    assert not bo.of("paired")
