"""Redis's names for things. All that one commit touches shares its bucket's hash tag."""

from functools import lru_cache
from zlib import crc32

from parlour.store.store import topic_of

BUCKETS = 64
"""Part of the stored format: changing it would hide every record."""
PREFIXES = tuple(f"parlour:{{{bucket}}}:" for bucket in range(BUCKETS))
FORMAT_KEY = "parlour:format"
HEARTBEAT_KEYS = ("parlour:{time}:heartbeat", "parlour:{time}:nodes")


def bucket_of(topic: str) -> int:
    return crc32(topic.encode()) % BUCKETS


def prefix_of(topic: str) -> str:
    return PREFIXES[bucket_of(topic)]


def record_key(key: str) -> str:
    return prefix_of(topic_of(key)) + key


def log_key(record: str) -> str:
    return record + ":log"


def receipts_key(record: str) -> str:
    return record + ":receipts"


def calendar_key(prefix: str) -> str:
    return prefix + "calendar"


def due_key(prefix: str) -> str:
    return prefix + "due"


def index_key(prefix: str, index: str) -> str:
    return f"{prefix}index:{index}"


def channel_of(topic: str, db: int = 0) -> str:
    """All the databases of one Redis share its channels, so the name has to keep them apart."""
    channel = prefix_of(topic) + topic
    return channel.replace(":", f":db{db}:", 1) if db else channel


@lru_cache(maxsize=2048)
def names_for(key: str, db: int) -> tuple[str, str, str, str]:
    """A record's topic, name, log and channel. Cached, since each move needs all four."""
    topic, record = topic_of(key), record_key(key)
    return topic, record, log_key(record), channel_of(topic, db)


@lru_cache(maxsize=2048)
def unprefixed(name: bytes) -> str:
    """The key of a record, or the topic of a channel."""
    return name.partition(b"}:")[2].decode()
