"""Finds the server's messages for players, and prints them as JSON for `make messages`."""

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parlour.games.registry import BUILT_IN
from parlour.icu import parameters_of

PACKAGE = Path(__file__).parent.parent / "server" / "parlour"
ENGLISH_ONLY = ("cli", "client")
TAKERS = {
    "phrase": 0,
    "Refusal": 1,
    "IllegalMove": 0,
    "BadOptions": 0,
    "BadFile": 0,
    "BadLayout": 0,
    "Hint": 1,
    "Rate": 0,
}
"""What takes a message, and as which argument."""


class Use(NamedTuple):
    text: ast.expr
    parameters: set[str | None]


def _variants(text: ast.expr) -> list[ast.expr]:
    return (
        [*_variants(text.body), *_variants(text.orelse)] if isinstance(text, ast.IfExp) else [text]
    )


def _uses(source: str) -> Iterator[Use]:
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        at = TAKERS.get(ast.unparse(call.func).rpartition(".")[2])
        if at is not None:
            named = {keyword.arg: keyword.value for keyword in call.keywords}
            text = call.args[at] if len(call.args) > at else named.pop("message", None)
            yield from (Use(variant, set(named)) for variant in (_variants(text) if text else ()))


def _literal(text: ast.expr) -> str | None:
    return text.value if isinstance(text, ast.Constant) and isinstance(text.value, str) else None


def faults_in(source: str) -> Iterator[str]:
    for text, given in _uses(source):
        if (message := _literal(text)) is None:
            yield f"line {text.lineno}: the message is not a literal, so it can't be translated"
        elif (wanted := parameters_of(message)) != given:
            yield f"line {text.lineno}: the message's parameters are {sorted(wanted)}"


def source_files() -> list[Path]:
    paths = sorted(PACKAGE.rglob("*.py"))
    return [path for path in paths if path.relative_to(PACKAGE).parts[0] not in ENGLISH_ONLY]


def messages() -> Iterator[tuple[str, str, int]]:
    """Each with its file and line."""
    for game in BUILT_IN:
        yield game.name, str(sys.modules[game.__module__].__file__), 1
    for path in source_files():
        for text, _ in _uses(path.read_text(encoding="utf-8")):
            if message := _literal(text):
                yield message, str(path), text.lineno


if __name__ == "__main__":
    print(json.dumps(list(messages())))
