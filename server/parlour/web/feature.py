"""What a feature offers to the outside. It declares its kinds of record to the runtime itself."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

import msgspec

from parlour.runtime.node import Node
from parlour.web.messages import Request
from parlour.web.openapi import Route
from parlour.web.session import Dispatch, Handler, OverlappingHandler, Session


class Metric(NamedTuple):
    name: str
    meaning: str
    value: float
    is_counter: bool = False


class Feature:
    handlers: Mapping[type[Request], Handler] = {}
    """Where several features handle one request, they do so in their order."""
    overlapping: Mapping[type[Request], OverlappingHandler] = {}
    messages: Sequence[type[msgspec.Struct]] = ()
    """All that it sends on a socket. The page's types are written from these."""
    routes: Sequence[Route] = ()

    def start(self) -> None:
        """The store is open."""

    def is_urgent(self, request: Request, session: Session) -> bool:
        """Whether a player at a clock needs this served, even while their address is in debt."""
        return False

    def socket_closed(self, session: Session) -> None:
        """May be called twice."""

    def metrics(self) -> Iterable[Metric]:
        """Called in the exporter's thread, so copy whatever is walked through."""
        return ()


def any_request(features: Sequence[Feature]) -> Any:
    """The union of all requests."""
    return Union[*(kind for one in features for kind in (*one.handlers, *one.overlapping))]


def dispatch_to(features: Sequence[Feature], node: Node) -> Dispatch:
    handlers = defaultdict(list)
    for feature in features:
        for kind, handler in feature.handlers.items():
            handlers[kind].append(handler)
    return Dispatch(
        msgspec.json.Decoder(any_request(features)).decode,
        dict(handlers),
        {kind: handler for one in features for kind, handler in one.overlapping.items()},
        [node.topics.forget, *(feature.socket_closed for feature in features)],
        [one.is_urgent for one in features if type(one).is_urgent is not Feature.is_urgent],
        node.tasks,
    )
