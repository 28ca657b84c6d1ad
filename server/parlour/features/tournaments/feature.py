from msgspec.structs import replace

from parlour.features.moderation.feature import Moderation
from parlour.features.players.account import identity_of, require_not_silenced
from parlour.features.players.feature import Players
from parlour.features.players.messages import Hello
from parlour.features.ratings.feature import Ratings
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.features.site.feature import ThisSite
from parlour.features.tournaments import entering
from parlour.features.tournaments import messages as m
from parlour.features.tournaments.creating import new_tournament
from parlour.features.tournaments.directing import Directing
from parlour.features.tournaments.followers import Followers
from parlour.features.tournaments.game_pages import GamePages
from parlour.features.tournaments.invitation import tournament_pages
from parlour.features.tournaments.kind import TournamentKind
from parlour.features.tournaments.listing import Listing
from parlour.features.tournaments.news import tell_news
from parlour.features.tournaments.relabelling import Relabelling
from parlour.features.tournaments.routes import TournamentRoutes
from parlour.features.tournaments.tournament import Entrant, Tournament, existing
from parlour.features.tournaments.unfinished import GAMES_A_DAY, Unfinished
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer
from parlour.runtime.workers import Workers
from parlour.web.access import Identity
from parlour.web.feature import Feature
from parlour.web.limits import HEAVY_WORK, Limits, Rate
from parlour.web.pages import page_routes
from parlour.web.session import Session

NEW_TOURNAMENTS = Rate("Too many new tournaments from your network today.", 60, 60 / 86_400)
ENTRIES = Rate("Too many entries and withdrawals.", 20, 0.1)
ENTRIES_PER_ADDRESS = Rate("Too many entries and withdrawals from your network.", 1000, 1)


class Tournaments(Feature, Watcher[Tournament], RoomListener):
    messages = (
        m.TournamentFrame,
        m.TournamentNews,
        m.TournamentCreated,
        m.TournamentList,
        m.GamePage,
        m.StruckOff,
    )

    def __init__(
        self,
        site: ThisSite,
        players: Players,
        rooms: Rooms,
        ratings: Ratings,
        moderation: Moderation,
        records: Records,
        topics: Topics,
        workers: Workers,
        limits: Limits,
    ) -> None:
        self._rooms, self._topics, self._limits = rooms.live, topics, limits
        self._accounts, self._sockets = players.accounts, players.sockets
        self._kind = kind = TournamentKind(
            players.accounts, rooms.live, ratings, records, topics, workers
        )
        records.declare(kind, self)
        records.declare(Relabelling(kind, players.accounts, records))
        self._followers = Followers(topics, records.heartbeat)
        self._unfinished = Unfinished(kind, rooms.live, players.sockets, records, topics, limits)
        rooms.live.listeners.append(self)
        self.handlers = {
            Hello: self._hello,
            m.CreateTournament: self._create,
            m.JoinTournament: self._join,
            m.LeaveTournament: self._leave,
            m.WatchTournament: self._watch,
            m.ListGames: GamePages(kind, limits).handle,
            m.ListTournaments: Listing(kind, self._unfinished, records, limits).handle,
            **Directing(kind, moderation.log, limits).by_request(),
        }
        self.routes = [
            *TournamentRoutes(kind, rooms.live, workers).all(),
            *tournament_pages(kind, has_preview=not site.members_only),
            *page_routes("/tournaments", "/tournaments/new"),
        ]

    def start(self) -> None:
        self._unfinished.start()

    def changed(
        self, record: CachedRecord[Tournament], old: Tournament | None, *, ours: bool
    ) -> None:
        self._unfinished.changed(record, is_new=ours and old is None)
        self._followers.changed(record)
        if old and record.value:
            tell_news(self._sockets, old, record.value)

    def unfollowed(self, record: CachedRecord[Tournament], viewer: Viewer) -> None:
        self._followers.unfollowed(record, viewer)

    def entered(self, live: LiveRoom, viewer: Viewer) -> None:
        """Notes that a player has come, which earns them the point if their opponent doesn't."""

        def note(room: Room | None) -> Room | None:
            for at, seat in room.taken() if room and room.status == "playing" else ():
                if room and seat.player == viewer.player and not seat.came and seat.moved is None:
                    return room.with_seat(at, replace(seat, came=True))
            return room

        if live.value and live.value.tournament and note(live.value) is not live.value:
            live.submit(note, lambda _: None)

    async def _hello(self, request: Hello, session: Session) -> None:
        self._unfinished.remind(session)

    async def _entrant(self, claim: Identity, game: str) -> Entrant:
        # This node may not have heard of a ban or a deletion, and `Relabelling` looks only once.
        who = identity_of(await self._accounts.read(claim.player), claim)
        rating = await self._kind.rating_of(who.player, game)
        return Entrant(who.player, who.name, rating, who.member, who.role == "bot")

    async def _create(self, request: m.CreateTournament, session: Session) -> m.TournamentCreated:
        self._limits.spend(HEAVY_WORK, session.address)
        account = await self._accounts.read(session.player)
        who = identity_of(account, session.identity)
        require_not_silenced(account, self._kind.now())  # Its name is a text for everyone to read.
        director = Entrant(who.player, who.name, 0, who.member, who.role == "bot")
        tournament = await new_tournament(request, director, self._rooms, self._kind.now())
        record = self._kind.record(tournament.id)
        self._limits.spend(NEW_TOURNAMENTS, session.address)
        await record.change(lambda found: found or tournament)
        return m.TournamentCreated(tournament.id)

    def _spend_an_entry(self, session: Session) -> None:
        self._limits.spend(ENTRIES, session.player)
        self._limits.spend(ENTRIES_PER_ADDRESS, session.address)

    async def _join(self, request: m.JoinTournament, session: Session) -> None:
        record = self._kind.record(request.tournament)
        self._followers.make_space(record, session)
        self._spend_an_entry(session)
        self._limits.spend(GAMES_A_DAY, session.address)
        game = existing(record.value or await record.refresh()).terms.game
        entrant = await self._entrant(session.identity, game)
        await self._kind.change(record.id, lambda old: entering.join(old, entrant))
        self._followers.follow(record, session)

    async def _leave(self, request: m.LeaveTournament, session: Session) -> None:
        self._spend_an_entry(session)
        await self._kind.change(
            request.tournament, lambda old: entering.withdraw(old, session.player)
        )

    async def _watch(self, request: m.WatchTournament, session: Session) -> None:
        record = self._kind.record(request.tournament)
        if not request.follow:
            return self._topics.unfollow(record, session)
        self._followers.make_space(record, session)
        await record.refresh()
        return self._followers.follow(record, session, (request.start, request.count))
