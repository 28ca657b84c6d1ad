"""Lorenzo's English. The page's `terminal-words.test.ts` writes `page_words.json`."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.box.tiles import BONUS_TILES
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.state import Source

SHORT_FORMS = {
    r"victory points?": "VP",
    r"(military|faith) points?": r"\1",
    r"(?:different )?council (privileges?)": r"\1",
    r"At once: ": "",
    r"At the end:": "End:",
    r"Always: ": "",
    r" of (\d) or more:": r" \1+:",
    r"(?:Gain|Score|Choose) (?=\d)": "+",
    r" and (?=\d)": ", ",
    r", if you hold (\d+) military": r" (with \1)",
    r"You may exchange": "trade",
    r"You may (?:take|have) (?:an? )?": "Extra: ",
    r" without a family member| you have(?=\.)": "",
    r" for (?:each|every) ": " per ",
}


class Words(msgspec.Struct, frozen=True):
    counts: dict[str, tuple[str, str]]
    """For one, and for several."""
    headings: dict[str, str]
    members: dict[str, str]
    spaces: dict[str, str]
    sources: dict[str, str]
    costs: dict[int, str]
    needs: dict[str, str]
    effects: dict[str, list[str]]
    """By the id of a card, leader, excommunication or space."""
    round: str
    deeds: dict[str, str]
    """By an event's tag."""
    variants: dict[str, dict[str, str]]
    """The deeds whose wording depends on a field of the event."""
    questions: dict[str, str]


@cache
def words() -> Words:
    return msgspec.json.decode(Path(__file__).with_name("page_words.json").read_bytes(), type=Words)


def short(text: str) -> str:
    """For the board, where sixteen cards have to fit."""
    for pattern, form in SHORT_FORMS.items():
        text = re.sub(pattern, form, text)
    return text


def listed(items: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def counted(count: int, thing: str) -> str:
    return words().counts[thing][count != 1].format(count=count)


def goods_text(goods: Goods) -> str:
    amounts = msgspec.structs.asdict(goods).items()
    return listed([counted(count, unit) for unit, count in amounts if count]) or "nothing"


def either_text(options: Sequence[Goods]) -> str:
    return ", or ".join(map(goods_text, options))


def effects_text(source: Source) -> str:
    return " ".join(words().effects[str(source)])


def source_name(source: Source) -> str:
    if isinstance(source, int):
        return CARDS[source].name
    return LEADERS[source].name if source in LEADERS else words().sources[source]


def tile_text(tile: str) -> str:
    gains = {"harvest": BONUS_TILES[tile].harvest, "production": BONUS_TILES[tile].production}
    return " ".join(f"{words().headings[at]}: {goods_text(gains[at].goods)}." for at in gains)


def leader_text(leader: str) -> str:
    return f"{LEADERS[leader].name}. Needs {words().needs[leader]}. {effects_text(leader)}"
