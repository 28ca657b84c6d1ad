"""Seeded members who play one rated tournament after another, of each system in turn."""

import asyncio
import itertools
from random import Random

from tests.faults.players import Kind, Member

SYSTEMS = [
    {"system": "knockout"},
    {"system": "swiss", "rounds": 3},
    {"system": "arena", "minutes": 0.15},
    {"system": "round_robin"},
]
SIZES = 5, 4, 5, 3
TERMS = {"game": "kalah", "clock": {"initial": 600, "increment": 0}, "rated": True, "pause": 0}


class League:
    """The first member directs."""

    def __init__(self, crowd, seed, number):
        self._systems = itertools.islice(itertools.cycle(SYSTEMS), number, None)
        self.members = [
            Competitor(self, crowd, f"{seed}-{number}-{n}") for n in range(SIZES[number % 4])
        ]
        self.plan_next()

    def plan_next(self):
        self.terms = TERMS | next(self._systems)
        self.tournament, self.has_begun = None, False
        self.stir()

    def stir(self):
        for member in self.members:
            member.news.set()


class Agenda:
    """A party of one, which goes to the rooms that it is sent to."""

    kind = Kind(TERMS)
    members = (None,)
    """It has no host, so nobody makes a room."""

    def __init__(self, crowd, competitor):
        self.crowd, self._competitor = crowd, competitor
        self._rooms, self._done = [], 0

    @property
    def room(self):
        return self._rooms[min(self._done, len(self._rooms) - 1)] if self._rooms else None

    def add(self, room):
        if room not in self._rooms:
            self._rooms.append(room)
            self._competitor.news.set()

    def review(self):
        if self._competitor.has_finished == self.room:
            self._done = self._rooms.index(self.room) + 1
            self._competitor.news.set()


class Competitor(Member):
    """Learns of its games only from `paired`. Now and then it withdraws, and returns at once."""

    def __init__(self, league, crowd, name):
        super().__init__(Agenda(crowd, self), Random(name).randbytes(32).hex(), "join", name)
        self.league, self.is_registered = league, asyncio.Event()
        self.entered = self._followed = None

    async def _greet(self):
        self._followed = None
        if not bytes((await super()._greet()).member) and not self.is_registered.is_set():
            answer = await self._ask("register", username=f"p{self.name}", password=self.token)
            assert answer.type == "ok", answer
        self.is_registered.set()

    def _hear(self, message, frame):
        super()._hear(message, frame)
        if message.type == "paired":
            self.history.tournaments[message.tournament].paired.add((message.room, self.player))
            self.party.add(message.room)
        elif message.type == "tournament":
            seen = {(game.room, game.results) for game in message.games if game.room}
            self.history.tournaments[message.tournament].results |= {one for one in seen if one[1]}
            if message.status == "over" and message.tournament == self.league.tournament:
                self.league.plan_next()

    async def _act(self):
        return (self.crowd.playing and await self._organise()) or await super()._act()

    async def _organise(self):
        league, tournament = self.league, self.league.tournament
        is_director = self is league.members[0]
        if tournament is None:
            if is_director:
                made = await self._ask("create_tournament", name=self.name, **league.terms)
                league.tournament = made.tournament or None
                league.stir()
            return is_director
        if self._followed != tournament:
            if self._followed:
                await self._ask("watch_tournament", tournament=self._followed, follow=False)
            if (await self._ask("join_tournament", tournament=tournament)).type == "ok":
                self.entered = self._followed = tournament
                league.stir()
            return True
        is_ready = all(member.entered == tournament for member in league.members)
        if is_director and is_ready and not league.has_begun:
            answer = await self._ask("start_tournament", tournament=tournament, round=1)
            league.has_begun = answer.type == "ok" and league.tournament == tournament
            return True
        if league.has_begun and self.random.random() < 0.005:
            self._followed = None
            return await self._ask("leave_tournament", tournament=tournament)
        return False

    def _whim(self, state):
        """Games are cut short, so that there are many."""
        if state.ply < 6 or state.offers or self.random.random() > 0.15:
            return None
        return self.random.choice([{"type": "resign"}] * 3 + [{"type": "offer", "kind": "draw"}])
