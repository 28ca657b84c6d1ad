"""Names and chat lines that can't be seen, or that hide something."""

import pytest

from parlour.refusal import Refusal
from parlour.user_text import printable


def tags(text):
    return "".join(chr(0xE0000 + ord(letter)) for letter in text)


SCOTLAND = "🏴" + tags("gbsct\x7f")
BLANKS = ["\u3164", "\u2800 \u2800", "\ufe0f", "\u200b", "\u115f\u1160", "\U0001d159", tags("Ada")]


@pytest.mark.parametrize("text", BLANKS, ids=ascii)
def test_whatever_is_invisible_is_no_text(text):
    assert printable(text, "name", 40) == ""


@pytest.mark.parametrize(
    "text",
    [SCOTLAND + tags("hi"), "🏴" + tags("hidden\x7f"), SCOTLAND[:-1], "Ada\U000e0002"],
    ids=ascii,
)
def test_tags_outside_a_real_flag_are_refused(text):
    with pytest.raises(Refusal, match=r"U\+E00"):
        printable(text, "name", 40)


async def test_a_blank_name_is_a_guest_and_a_flag_reaches_the_table(server, connect):
    ada, bo = await connect(server, f"❤️ {SCOTLAND}"), await connect(server, "\u3164")
    room = await ada.create()
    await bo.do("join", room=room)
    assert [seat["name"] for seat in bo.states[room]["seats"]] == [f"❤️ {SCOTLAND}", "Guest"]
    await ada.do("say", room=room, text=SCOTLAND)
    assert await bo.refused("say", room=room, text="\u2800") == "bad_message"
