"""What can be wrong with a store, and which of those problems it has now."""

import logging
from time import monotonic
from typing import NamedTuple

log = logging.getLogger(__name__)
QUIET_SECONDS = 5.0
"""A problem is over once it has not been seen for this long, so the log can't fill with it."""


class Problem(NamedTuple):
    """Anyone can read these texts at /healthz, so they hold no path, host or key."""

    name: str
    cause: str
    cure: str

    def __str__(self) -> str:
        return f"{self.cause} {self.cure}"


UNREACHABLE = Problem(
    "unreachable",
    "The store does not answer.",
    "Start Redis, or check --redis (rediss:// is for TLS) and the network between.",
)
LOGIN_REFUSED = Problem(
    "login_refused", "Redis refuses the login.", "Check its password, and the one in --redis."
)
NO_DATABASE = Problem(
    "no_database",
    "Redis has no database of that number.",
    "Correct the database number in --redis. Redis has 0 to 15 by default, and a cluster only 0.",
)
BAD_CERTIFICATE = Problem(
    "bad_certificate",
    "Redis's certificate is not trusted.",
    "Name its authority's certificate with ?ssl_ca_certs=FILE, and use the host name that it has.",
)
TOO_MANY_CLIENTS = Problem(
    "too_many_clients", "Redis takes no more connections.", "Raise its `maxclients`."
)
NOT_PRIMARY = Problem(
    "not_primary",
    "Redis is a replica, and takes no changes.",
    "Point --redis at the primary, or at its sentinels.",
)
TOO_FEW_REPLICAS = Problem(
    "too_few_replicas",
    "Too few of Redis's replicas answer.",
    "Start them, or lower --wait-replicas or `min-replicas-to-write`.",
)
MEMORY_FULL = Problem(
    "memory_full",
    "Redis has reached its `maxmemory`, so changes are refused.",
    "Raise that, or make room with `parlour rooms delete`.",
)
NO_PERMISSION = Problem(
    "no_permission",
    "Redis's ACL denies a command or a key.",
    "Give the user `~parlour:* &parlour:* +@all -@dangerous +info`.",
)
NO_NOTIFICATIONS = Problem(
    "no_notifications",
    "This node can't use Redis's channels, so moves between nodes come up to 5 s late.",
    "Give its user the channels `&parlour:*` and the commands `+@pubsub`.",
)
DISK_FULL = Problem(
    "disk_full",
    "The store's disk is full or failing, so changes are refused.",
    "Free some space on it, or check it for faults.",
)
NOT_WRITABLE = Problem(
    "not_writable",
    "The store's folder or file can't be written.",
    "Choose a writable folder with --data, or correct its permissions.",
)
LOCKED = Problem(
    "locked",
    "Another program has locked the store's file.",
    "Close that program, or let it finish.",
)
FILE_GONE = Problem(
    "file_gone",
    "The store's files were deleted, moved or replaced, so changes are refused.",
    "Move them back, or stop the server and restore a backup into a new folder.",
)
DAMAGED = Problem(
    "damaged",
    "The store's file is damaged or cut short.",
    "Save what is sound with `parlour backup`, and restore that and your last whole backup "
    "into a new folder.",
)
NOTHING_TO_SAVE = (
    f"{DAMAGED.cause} Parlour can save nothing from it. Restore your last backup into a new folder."
)
SLOT_MOVING = Problem(
    "slot_moving",
    "A slot of the cluster is taking long to move, so some changes fail.",
    "Let the resharding finish, or run `redis-cli --cluster fix`.",
)
REFUSED = Problem(
    "refused",
    "The store refuses a request.",
    "Look up the detail, which is in Parlour's log, in the manual of Redis or SQLite.",
)
ALL_PROBLEMS = [value for value in list(globals().values()) if isinstance(value, Problem)]


class Problems:
    """A store reports each failure here. The log gets a line as a problem begins and as it ends."""

    def __init__(self) -> None:
        self.last_seen: dict[Problem, float] = {}
        """The current problems, in the order in which they began."""
        self.latest: Problem | None = None
        self.is_logging = False
        """Off for a command and until a server has started, since those print their own errors."""
        self._logged: set[Problem] = set()

    def report(self, problem: Problem, detail: object) -> None:
        self.last_seen[problem], self.latest = monotonic(), problem
        if self.is_logging and problem not in self._logged:
            self._logged.add(problem)
            log.error("%s", problem, extra={"problem": problem.name, "detail": str(detail)})

    def forget_old(self) -> None:
        """Call it only while the store answers. Damage is never forgotten, as it doesn't heal."""
        for problem, seen in list(self.last_seen.items()):
            if problem is not DAMAGED and monotonic() - seen > QUIET_SECONDS:
                del self.last_seen[problem]
                if problem in self._logged:
                    self._logged.remove(problem)
                    log.warning("The store has recovered", extra={"problem": problem.name})
