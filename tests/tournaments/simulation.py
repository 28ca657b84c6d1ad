"""Plays a tournament without a server, one decision at a time."""

from random import Random

import msgspec
from msgspec.structs import replace

from parlour.features.rooms.effects import GameEnded
from parlour.features.rooms.room import Seat
from parlour.features.tournaments import course, entering, results, views
from parlour.features.tournaments.games import STRICT
from parlour.features.tournaments.tournament import Entrant, Terms, Tournament
from parlour.formats.saved_game import TimeControl
from parlour.refusal import Refusal
from parlour.runtime.stored import pack, unpack

CLOCK = TimeControl(initial=300)
ARENA_LENGTH = 150_000


class Simulation:
    def __init__(self, system, players, seed=0, rounds=0, game="kalah", twice=False):
        self.random, self.now, self.log = Random(seed), 1, []
        terms = Terms("Cup", game, system, CLOCK, {}, twice=twice, length=ARENA_LENGTH)
        self.value = Tournament("t" * 16, terms, Entrant("dee", "Dee", 0), 1, 1, rounds)
        for number in range(1, players + 1):
            self.enter(f"P{number}")
        self.decide(course.start_on_time, {}, self.now)

    def decide(self, decision, *args):
        """Each value goes through the store's format, as it would in a restart."""
        old = self.value
        self.value = unpack(pack(decision(old, *args)), Tournament)
        if self.value.logged != old.logged:
            self.log.append(pack(self.value.logged))

    def enter(self, player):
        self.decide(entering.join, Entrant(player, player, 1500))

    def withdraw(self, player):
        self.decide(entering.withdraw, player)

    def names(self, game):
        return [self.value.entrants[at].player for at in game.entrants]

    def running(self):
        return list(self.value.unfinished())

    def pair(self, present=None, blocks=None):
        """Returns the new games."""
        basis = self.value
        if basis.is_arena():
            everyone = [one.player for one in basis.entrants]
            there = dict.fromkeys(present or everyone, ()) | (blocks or {})
            self.decide(course.pair_arena, there, self.now)
        elif basis.is_pairing:
            pairings = course.next_pairings(basis)
            for _ in range(2):  # Two nodes may do the same due work.
                self.decide(course.pair_round, basis, pairings, self.now)
        return self.value.games[len(basis.games) :]

    def end(self, game, winners=(0,), scores=(0, 0), came=None):
        """With `came`, the game is aborted, and only those seats were there."""
        seats = [Seat(player, player) for player in self.names(game)]
        if came is not None:
            late = 1 if 0 in came else 0
            seats = [replace(seat, came=at in came) for at, seat in enumerate(seats)]
            seats[late] = replace(seats[late], departure="no_first_move")
        reason = "finished" if came is None else "aborted"
        facts = (tuple(seats), reason, tuple(winners), scores, (), self.now, self.now, {}, CLOCK)
        ended = GameEnded(game.room, "kalah", *facts, STRICT, False, False)
        for _ in range(2):
            self.decide(results.count, ended, self.now)

    def end_anyhow(self, game):
        if self.random.random() < 0.1:
            self.end(game, came=self.random.choice([(), (0,), (1,)]))
        else:
            self.end(game, self.random.choice([(0,), (1,), (0, 1)]))

    def wait(self, milliseconds):
        self.now += milliseconds
        self.decide(course.pass_time, self.now)

    def come_and_go(self):
        """Someone withdraws, returns, or tries to enter late."""
        player = f"P{self.random.randint(1, len(self.value.entrants) + 1)}"
        try:
            self.random.choice([self.withdraw, self.enter, self.enter])(player)
        except Refusal as refusal:
            assert refusal.code == "not_allowed"

    def shown(self):
        return msgspec.to_builtins(views.whole(self.value, self.log, 1, self.now))

    def points(self):
        return {row["player"]: row["points"] for row in self.shown()["standings"]}
