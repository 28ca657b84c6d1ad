"""Writes the client's wire types from the server's Structs, into client_js/src/wire/.

With `--catalogues`, also the fixed data of each game that has a `catalogue`, into that game's
folder. Those files are committed, as the client must build without Python.
"""

import json
import sys
from pathlib import Path
from typing import Any, Union

from msgspec import NODEFAULT, defstruct, inspect, structs, to_builtins

from parlour.features.assembly import assemble_idle
from parlour.features.rooms.messages import Replay
from parlour.games.registry import BUILT_IN
from parlour.web.feature import any_request
from parlour.web.messages import Error, Ok

FOLDER = Path(__file__).parent.parent / "client_js" / "src" / "wire"
SCALARS: dict[type[inspect.Type], str] = {
    inspect.AnyType: "unknown",
    inspect.RawType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


class Module:
    """One TypeScript file: an interface for each Struct that its exports reach."""

    def __init__(self) -> None:
        self.classes: dict[str, Any] = {}
        self.declarations: list[str] = []

    def export(self, name: str, annotation: Any, *, sent_by_client: bool = False) -> "Module":
        written = self.spell(inspect.type_info(annotation), sent_by_client)
        if written != name:
            self.declarations.append(f"export type {name} = {written};")
        return self

    def spell(self, info: inspect.Type, sent_by_client: bool) -> str:
        def inner(part: inspect.Type) -> str:
            return self.spell(part, sent_by_client)

        match info:
            case inspect.Metadata():
                return inner(info.type)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, info.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(member.value) for member in info.cls)
            case inspect.UnionType():
                return " | ".join(map(inner, info.types))
            case inspect.TupleType():
                return f"[{', '.join(map(inner, info.item_types))}]"
            case inspect.CollectionType():
                return f"Array<{inner(info.item_type)}>"
            case inspect.DictType():
                return f"{{ [key: string]: {inner(info.value_type)} }}"
            case inspect.StructType() if info.array_like:
                return f"[{', '.join(inner(field.type) for field in info.fields)}]"
            case inspect.StructType():
                return self.declare(info, sent_by_client)
        return SCALARS[type(info)]

    def declare(self, info: inspect.StructType, sent_by_client: bool) -> str:
        # The protocol calls a saved game a record.
        name = {"SavedGame": "Record"}.get(info.cls.__name__, info.cls.__name__)
        if name in self.classes:
            if self.classes[name] is not info.cls:
                raise TypeError(f"Two Structs on one wire are both called {name}.")
            return name
        self.classes[name] = info.cls
        may_omit = sent_by_client or info.cls.__struct_config__.omit_defaults
        lines = [f"  {info.tag_field}: {json.dumps(info.tag)};"] if info.tag_field else []
        for field in info.fields:
            # A field that is UNSET by default is the only optional one with no default at all.
            unset = field.default is field.default_factory is NODEFAULT
            mark = "?" if (may_omit or unset) and not field.required else ""
            lines.append(f"  {field.encode_name}{mark}: {self.spell(field.type, sent_by_client)};")
        self.declarations.append("\n".join([f"export interface {name} {{", *lines, "}"]))
        return name

    def write(self, name: str) -> None:
        FOLDER.mkdir(exist_ok=True)
        text = "\n\n".join(["// Written by tools/wire_types.py.", *self.declarations])
        (FOLDER / f"{name}.ts").write_text(text + "\n")


def write_catalogue(game_id: str, catalogue: Any) -> None:
    """An entry to a line, so that a change reads well in a diff."""
    sections = [
        f'"{name}": [\n' + ",\n".join(map(json.dumps, entries)) + "\n]"
        for name, entries in to_builtins(catalogue).items()
    ]
    path = FOLDER.parent / "games" / game_id / "catalogue.json"
    path.write_text("{\n" + ",\n".join(sections) + "\n}\n")


def any_message(messages: list[Any]) -> Any:
    """All answers have the tag `ok`, so they make one type, whose fields are all optional."""
    answers = [message for message in messages if issubclass(message, Ok)]
    fields = {f.name: f.type | None for answer in answers for f in structs.fields(answer)}
    ok = defstruct("Ok", [(*field, None) for field in fields.items()], tag="ok", omit_defaults=True)
    return Union[ok, Error, *(message for message in messages if message not in answers)]


def main() -> None:
    _, features = assemble_idle()
    messages = [message for feature in features for message in feature.messages]
    protocol = Module().export("Message", any_message(messages)).export("Replay", Replay)
    protocol.export("Request", any_request(features), sent_by_client=True).write("protocol")
    for game in BUILT_IN:
        module = Module().export("View", game.view_type).export("Event", game.event_type)
        if catalogue := getattr(game, "catalogue", None):
            module.export("Catalogue", type(catalogue))
            if "--catalogues" in sys.argv:
                write_catalogue(game.id, catalogue)
        module.export("Options", game.options_type, sent_by_client=True).write(game.id)


if __name__ == "__main__":
    main()
