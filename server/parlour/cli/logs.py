"""The server's log, on standard error: a line of text or of JSON for each event."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

_STANDARD = {*logging.makeLogRecord({}).__dict__, "message", "asctime", "color_message"}
_json = json.JSONEncoder(default=str).encode


class _Lines(logging.Formatter):
    """Values are written as JSON, so no text from a user can break a line or steer a terminal."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields: dict[str, Any] = {k: v for k, v in vars(record).items() if k not in _STANDARD}
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        level, message = record.levelname.lower(), record.getMessage()
        if self._as_json:
            line = {"time": time, "level": level, "message": message, **fields}
            return _json(line | ({"trace": trace} if trace else {}))
        pairs = (f"{name}={_json(value)}" for name, value in fields.items())
        head = " ".join([time, level, _escaped(message), *pairs])
        return "\n  ".join([head, *map(_escaped, trace.split("\n") if trace else [])])


def _escaped(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def start_logging(style: str, level: str) -> None:
    # No line says where it came from, so that need not be looked up ("Optimization" in the HOWTO).
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = logging.StreamHandler()
    handler.setFormatter(_Lines(as_json=style == "json"))
    # Libraries stay at warnings: their debug lines hold whole frames, and so tokens.
    logging.basicConfig(level=max(logging.WARNING, _number(level)), handlers=[handler])
    logging.getLogger("parlour").setLevel(_number(level))


def _number(level: str) -> int:
    return logging.getLevelNamesMapping()[level.upper()]
