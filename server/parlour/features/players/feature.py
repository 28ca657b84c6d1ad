from secrets import token_hex

from parlour.features.players.cookie import COOKIE_ROUTE
from parlour.features.players.messages import Hello, Ping, Pong, Rename, Welcome
from parlour.features.players.tokens import player_of
from parlour.refusal import TechnicalRefusal
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.topics import Topics
from parlour.user_text import player_name
from parlour.web.feature import Feature
from parlour.web.session import Session

PROTOCOL = 1


class Players(Feature):
    messages = (Welcome, Pong)
    routes = (COOKIE_ROUTE,)

    def __init__(self, heartbeat: Heartbeat, topics: Topics) -> None:
        self._heartbeat, self._topics = heartbeat, topics
        self.handlers = {Hello: self._hello, Rename: self._rename, Ping: self._ping}

    async def _hello(self, request: Hello, session: Session) -> Welcome:
        if session.player:
            raise TechnicalRefusal("bad_message", "This socket has already said hello.")
        token = token_hex(32) if request.token is None else request.token
        session.player, session.name = player_of(token), player_name(request.name)
        self._topics.add_socket(session)
        return Welcome(session.player, token, PROTOCOL, self._heartbeat.now())

    async def _rename(self, request: Rename, session: Session) -> None:
        session.name = player_name(request.name)

    async def _ping(self, request: Ping, session: Session) -> Pong:
        return Pong(self._heartbeat.now())
