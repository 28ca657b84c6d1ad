"""How tournaments are stored and indexed, and what is done when one comes due."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from parlour.features.players.kind import Accounts
from parlour.features.ratings.feature import Ratings
from parlour.features.rooms.clock import DAY
from parlour.features.rooms.effects import GameEnded, OpenRoom, game_ended
from parlour.features.rooms.live import ROOM_ID, LiveRooms
from parlour.features.tournaments import course, results
from parlour.features.tournaments.games import plan_for
from parlour.features.tournaments.systems import arena
from parlour.features.tournaments.tournament import Tournament, existing, no_such_tournament
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind, spread
from parlour.runtime.records import Records
from parlour.runtime.stored import pack
from parlour.runtime.tasks import gather
from parlour.runtime.topics import Topics
from parlour.runtime.workers import Workers
from parlour.store.store import NEVER

UNFINISHED, FINISHED_AND_LISTED = "tournaments:unfinished", "tournaments:finished"
KEPT_UNPLAYED = 30 * DAY
ROOM_CHECK, ARENA_WAVE = 100, 1000
IDLE_AFTER, IDLE_WAVE = 600_000, 30_000
"""An arena of days per move may wait a month for its players, and each look for them is a write."""


def own_index(player: str, *, finished: bool) -> str:
    """Lists the tournaments that a player directs or has entered."""
    return f"{'competed' if finished else 'competing'}:{player}"


class TournamentKind(Kind[Tournament]):
    prefix = "tournament"
    type = Tournament

    def __init__(
        self,
        accounts: Accounts,
        rooms: LiveRooms,
        ratings: Ratings,
        records: Records,
        topics: Topics,
        workers: Workers,
    ) -> None:
        self._rooms, self._ratings, self._records = rooms, ratings, records
        self._accounts, self._topics, self._workers = accounts, topics, workers
        self.now = records.heartbeat.unix_now
        self.receivers = (
            Receiver(
                GameEnded,
                lambda ended: [ended.tournament] if ended.tournament else [],
                lambda _, value, ended: value and results.count(value, ended, self.now()),
            ),
        )

    def record(self, tournament_id: str) -> CachedRecord[Tournament]:
        if not ROOM_ID.fullmatch(tournament_id):
            raise no_such_tournament()
        return self._records.get(self, tournament_id)

    async def change(
        self, tournament_id: str, decide: Callable[[Tournament], Tournament]
    ) -> Tournament:
        return existing(await self.record(tournament_id).change(lambda old: decide(existing(old))))

    async def history(self, tournament_id: str) -> tuple[Tournament, list[bytes], int]:
        """It, its log and its version. If it has changed meanwhile, that is not the latest."""
        record = self.record(tournament_id)
        tournament, log = await record.history()
        version = record.version if tournament is record.value else record.version - 1
        return existing(tournament), log, version

    async def rating_of(self, player: str, game: str) -> int:
        return round((await self._ratings.of(player, game)).rating)

    async def latest_ratings(self, value: Tournament) -> dict[str, int]:
        members = [one.player for one in value.entrants if one.member and value.status == "waiting"]
        ratings = await gather(self.rating_of(one, value.terms.game) for one in members)
        return dict(zip(members, ratings, strict=True))

    def log_entry(self, old: Tournament, new: Tournament) -> bytes:
        return pack(new.logged) if new.logged and new.logged != old.logged else b""

    def indexes(self, value: Tournament) -> dict[str, int]:
        finished = value.status == "over"
        time = (finished and value.ends) or value.planned
        people = (value.director, *value.entrants, *value.struck_off)
        rows = {own_index(one.player, finished=finished): time for one in people}
        if not finished:
            rows[UNFINISHED] = time
        elif value.terms.listed and value.ending != "cancelled":
            rows[FINISHED_AND_LISTED] = time
        return rows

    def effects(self, record_id: str, old: Tournament | None, new: Tournament) -> Iterator[Effect]:
        added = new.paired - (old.paired if old else 0)
        for game in new.games[len(new.games) - added :]:
            if game.room:
                players = [new.entrants[at] for at in game.entrants]
                yield OpenRoom(game.room, plan_for(record_id, new.terms, players))

    def effect_answered(self, value: Tournament, effect: Effect, *, accepted: bool) -> Tournament:
        # Open rooms are noted by `when_due`, all at once. Here each would cost a commit.
        assert isinstance(effect, OpenRoom)
        return value if accepted else results.count_as_void(value, effect.room, self.now())

    def due(self, record_id: str, value: Tournament, now: int) -> int:
        if value.status != "playing":
            return NEVER
        if value.is_pairing:
            return 0
        if any(not game.is_open for game in value.unfinished()):
            return spread(record_id, now, ROOM_CHECK)
        if value.is_arena() and len(arena.free(value)) >= 2:
            is_idle = value.terms.clock.days and self.now() - arena.quiet_since(value) > IDLE_AFTER
            return spread(record_id, now, IDLE_WAVE if is_idle else ARENA_WAVE)
        return NEVER

    async def when_due(self, record_id: str, value: Tournament, now: int) -> None:
        if any(not game.is_open for game in value.unfinished()):
            value = await self._note_open_rooms(value)
        if value.is_pairing:
            await self._pair_round(value)
        elif value.is_arena():
            await self._pair_arena(value)

    async def _pair_arena(self, value: Tournament) -> None:
        free = [value.entrants[at] for at in arena.free(value)]
        online = await self._topics.online({one.player for one in free})
        if len(online) < 2:
            return
        present: dict[str, Collection[str]] = dict.fromkeys(online, ())
        members = [one.player for one in free if one.member and one.player in online]
        present |= zip(members, await gather(map(self._blocked_by, members)), strict=True)
        await self.change(value.id, lambda old: course.pair_arena(old, present, self.now()))

    async def _blocked_by(self, player: str) -> Collection[str]:
        member = (await self._accounts.read(player)).member
        return {one.player for one in member.blocked} if member else ()

    async def _note_open_rooms(self, value: Tournament) -> Tournament:
        ids = [game.room for game in value.unfinished() if game.room and not game.is_open]
        found = await gather(self._rooms.get(room_id).refresh() for room_id in ids)
        rooms = {room_id: room for room_id, room in zip(ids, found, strict=True) if room}
        for room_id, room in rooms.items():
            if room.result:  # After a restore, its effect may have come before its pairing.
                ended = game_ended(room_id, room)
                await self.change(value.id, partial(results.count, ended=ended, now=self.now()))
        return await self.change(value.id, lambda old: course.mark_open(old, rooms))

    async def _pair_round(self, basis: Tournament) -> None:
        """It starts again if some come or go meanwhile, but only once, or it might never end."""
        for insist in (False, True):
            if basis.terms.system == "swiss":
                pairings = await self._workers.pairing.run(course.next_pairings, basis)
            else:
                pairings = course.next_pairings(basis)
            decide = partial(
                course.pair_round, basis=basis, pairings=pairings, now=self.now(), insist=insist
            )
            if not (basis := await self.change(basis.id, decide)).is_pairing:
                return

    def calendar_due(self, value: Tournament) -> int:
        if value.began is not None:
            return course.next_event(value) or NEVER
        is_planned = value.status == "waiting" and value.starts
        return (is_planned and value.starts) or _expiry(value)

    async def when_calendar_due(self, record_id: str, value: Tournament, unix_now: int) -> None:
        ratings = await self.latest_ratings(value)

        def decide(old: Tournament | None) -> Tournament | None:
            if old is None:
                return None
            new = course.pass_time(course.start_on_time(old, ratings, unix_now), unix_now)
            return None if new.began is None and _expiry(new) <= unix_now else new

        await self.record(record_id).change(decide)


def _expiry(value: Tournament) -> int:
    """When one that has never begun is deleted."""
    return value.planned + KEPT_UNPLAYED
