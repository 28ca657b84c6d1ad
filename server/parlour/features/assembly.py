"""The list of features, and how each gets what it needs."""

from pathlib import Path
from typing import Any, get_type_hints

from msgspec import Struct

from parlour.features.analysis.feature import AnalysisBoard
from parlour.features.catalogue.feature import Catalogue
from parlour.features.challenges.feature import Challenges
from parlour.features.chat.feature import Chat
from parlour.features.classic.feature import Classic
from parlour.features.fair_clocks.feature import FairClocks
from parlour.features.files.feature import Files
from parlour.features.invites.feature import Invites
from parlour.features.lobby.feature import Lobby
from parlour.features.members.feature import Members
from parlour.features.moderation.feature import Moderation
from parlour.features.notices.feature import Notices
from parlour.features.organisers.feature import Organisers
from parlour.features.pairing.feature import Pairing
from parlour.features.players.feature import Players
from parlour.features.presence.feature import Presence
from parlour.features.profiles.feature import Profiles
from parlour.features.ratings.feature import Ratings
from parlour.features.review.feature import Review
from parlour.features.rooms.feature import Rooms
from parlour.features.site.feature import ThisSite
from parlour.features.tournaments.feature import Tournaments
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.node import Node
from parlour.runtime.writes import Kinds
from parlour.store.sqlite import SqliteStore
from parlour.store.store import Store
from parlour.web.feature import Feature
from parlour.web.limits import Limits

FEATURES: list[type[Feature]] = [
    ThisSite,
    Players,
    Members,
    Catalogue,
    Files,
    Rooms,
    Presence,
    FairClocks,
    Chat,
    Lobby,
    Notices,
    Challenges,
    Ratings,
    Pairing,
    Invites,
    Review,
    AnalysisBoard,
    Classic,
    Profiles,
    Moderation,
    Organisers,
    Tournaments,
]
"""Each may use those before it. import-linter holds their imports to the same order."""


def assemble(node: Node, limits: Limits | None = None, *settings: Struct) -> list[Feature]:
    """Makes each feature, with an argument of each type that its `__init__` names.

    Those are parts of the runtime, earlier features, and settings, which have defaults.
    """
    runtime = (node.tasks, node.records, node.topics, node.workers)
    parts: dict[type, Any] = {type(part): part for part in (*runtime, *settings)}
    parts |= {Store: node.store, Heartbeat: node.heartbeat, Limits: limits or Limits(enabled=True)}
    for feature in FEATURES:
        needs = get_type_hints(feature.__init__)
        needs.pop("return", None)
        for need in needs.values():
            if need not in parts and issubclass(need, Struct):
                parts[need] = need()
        parts[feature] = feature(**{name: parts[need] for name, need in needs.items()})
    return [parts[feature] for feature in FEATURES]


def assemble_idle() -> tuple[Node, list[Feature]]:
    """For their declarations alone. The node is never started, so its store is never opened."""
    node = Node(SqliteStore(Path()))
    return node, assemble(node)


def kinds_of_record() -> Kinds:
    return assemble_idle()[0].records.kinds
