from parlour.web.messages import Answer, Ok, Request


class Hello(Request, tag="hello"):
    token: str | None = None
    name: str | None = None

    needs_hello = False


class Rename(Request, tag="rename"):
    """The name for the seats that this socket takes, and the lines it writes, from now on."""

    name: str


class Ping(Request, tag="ping"):
    pass


class Welcome(Answer, tag="welcome"):
    player: str
    token: str
    protocol: int
    now: int


class Pong(Ok):
    now: int
    """Service time, in milliseconds."""
