"""How a call to Redis can fail, and what that means for the host."""

from parlour.store import problems
from parlour.store.problems import Problem
from parlour.store.store import Unavailable


class LoginRefused(Unavailable):
    pass


class Stalled(Unavailable):
    """The call failed slowly, and the next one probably would too."""


class ErrorReply(Unavailable):
    """Redis answered with an error."""


FULL = "'maxmemory'"
# An error inside a script comes without its code, so only the words can tell.
BY_WORDS = {
    FULL: problems.MEMORY_FULL,
    "db index": problems.NO_DATABASE,
    "select is not allowed": problems.NO_DATABASE,
    "misconf": problems.DISK_FULL,
    # The subscriber meets the same ACL, and the host should hear of one problem.
    "channels used as arguments": problems.NO_NOTIFICATIONS,
    "access a channel": problems.NO_NOTIFICATIONS,
    "' channel": problems.NO_NOTIFICATIONS,
    "run the 'spublish'": problems.NO_NOTIFICATIONS,
    "run the 'pubsub": problems.NO_NOTIFICATIONS,
    "no permissions": problems.NO_PERMISSION,
    "user executing the script": problems.NO_PERMISSION,
    "acl failure": problems.NO_PERMISSION,
    "certificate": problems.BAD_CERTIFICATE,
    "max number of clients": problems.TOO_MANY_CLIENTS,
    "--wait-replicas": problems.TOO_FEW_REPLICAS,
    "noreplicas": problems.TOO_FEW_REPLICAS,
    "is a replica": problems.NOT_PRIMARY,
    "only replica": problems.NOT_PRIMARY,
    "cluster is down": problems.UNREACHABLE,
    "slot not served": problems.UNREACHABLE,
}


def detail_of(error: Exception) -> str:
    """Redis quotes the arguments of a command that it doesn't know, even a password in AUTH."""
    return str(error).partition(", with args")[0].rstrip(". ")


def diagnose(error: Unavailable) -> Problem:
    if isinstance(error, LoginRefused):
        return problems.LOGIN_REFUSED
    text = str(error).lower()
    otherwise = problems.REFUSED if isinstance(error, ErrorReply) else problems.UNREACHABLE
    return next((problem for words, problem in BY_WORDS.items() if words in text), otherwise)
