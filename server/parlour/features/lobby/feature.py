from parlour.features.lobby import messages
from parlour.features.lobby.listed_rooms import ListedRooms
from parlour.features.lobby.messages import FollowLobby, Games, MyGames
from parlour.features.lobby.my_games import my_games
from parlour.features.presence.feature import Presence
from parlour.features.rooms.feature import Rooms
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.tasks import Tasks
from parlour.runtime.topics import Topics
from parlour.store.store import Store
from parlour.web.feature import Feature
from parlour.web.limits import HEAVY_WORK, Limits
from parlour.web.pages import page_routes
from parlour.web.session import Session


class Lobby(Feature):
    messages = (messages.Lobby, Games)
    routes = page_routes("/lobby", "/games")

    def __init__(
        self,
        rooms: Rooms,
        presence: Presence,
        store: Store,
        topics: Topics,
        heartbeat: Heartbeat,
        tasks: Tasks,
        limits: Limits,
    ) -> None:
        self._store, self._tasks, self._limits = store, tasks, limits
        self.listed = ListedRooms(store, topics, heartbeat, presence, limits.enabled)
        presence.when_reported.append(self.listed.attendance_changed)
        rooms.live.listeners.append(self.listed)
        self.handlers = {FollowLobby: self._follow, MyGames: self._my_games}

    def start(self) -> None:
        self._tasks.keep_running(self.listed.keep_current)

    async def _follow(self, request: FollowLobby, session: Session) -> None:
        if request.follow:
            await self.listed.follow(session)
        else:
            self.listed.unfollow(session)

    def socket_closed(self, session: Session) -> None:
        self.listed.unfollow(session)

    async def _my_games(self, request: MyGames, session: Session) -> Games:
        self._limits.spend(HEAVY_WORK, session.address)
        return await my_games(self._store, session.player, request.limit, request.cursor)
