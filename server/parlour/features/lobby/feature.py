from parlour.features.lobby import messages
from parlour.features.lobby.listed_rooms import ListedRooms
from parlour.features.lobby.listings import listing, load_rooms
from parlour.features.lobby.messages import FollowLobby, Games, MyGames
from parlour.features.rooms.feature import Rooms
from parlour.runtime.tasks import Tasks
from parlour.runtime.topics import Topics
from parlour.store.store import Store
from parlour.web.feature import Feature
from parlour.web.limits import HEAVY_WORK, Limits
from parlour.web.pages import page_routes
from parlour.web.session import Session

OWN_UNFINISHED, OWN_FINISHED = 500, 50


class Lobby(Feature):
    messages = (messages.Lobby, Games)
    routes = page_routes("/lobby", "/games")

    def __init__(
        self, rooms: Rooms, store: Store, topics: Topics, tasks: Tasks, limits: Limits
    ) -> None:
        self._store, self._tasks, self._limits = store, tasks, limits
        self._listed = ListedRooms(store, topics)
        rooms.live.listeners.append(self._listed)
        self.handlers = {FollowLobby: self._follow, MyGames: self._my_games}

    def start(self) -> None:
        self._tasks.keep_running(self._listed.keep_current)

    async def _follow(self, request: FollowLobby, session: Session) -> None:
        if request.follow:
            await self._listed.follow(session)
        else:
            self._listed.unfollow(session)

    def socket_closed(self, session: Session) -> None:
        self._listed.unfollow(session)

    async def _my_games(self, request: MyGames, session: Session) -> Games:
        """Those that wait for the player's move come first, then the unfinished, newest first."""
        self._limits.spend(HEAVY_WORK, session.address)
        store, player = self._store, session.player
        unfinished = await store.page(f"unfinished:{player}", OWN_UNFINISHED)
        finished = await store.page(f"finished:{player}", OWN_FINISHED)
        rooms = await load_rooms(store, (row.key for row in (*unfinished, *finished)))
        games = [listing(room_id, room, player) for room_id, room in rooms.items()]
        return Games(sorted(games, key=lambda game: not game.your_turn))
