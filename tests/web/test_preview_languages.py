import re
from html import unescape

import httpx
import pytest

from parlour.client import split_link
from parlour.web.languages import best_of


async def head(server, path, accept=""):
    """The page's language, direction, title and description."""
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        page = await http.get(server.url + path, headers={"Accept-Language": accept})
    assert "Accept-Language" in page.headers["Vary"]
    parts = r'<html lang="(.*?)" dir="(.*?)".*<title>(.*?)<.*"og:description" content="(.*?)"'
    return tuple(map(unescape, re.search(parts, page.text, re.DOTALL).groups()))


@pytest.mark.parametrize(
    ("query", "accept", "language"),
    [
        ("", "", "en"),
        ("", "tlh, en;q=0.5, fr-CA;q=0.8", "fr"),
        ("", "es;q=0, *", "en"),
        ("?lang=JA).", "fr", "ja"),
        ('?lang="><b>', "es-419", "es"),
    ],
)
async def test_the_link_chooses_the_language_or_else_the_browser(server, query, accept, language):
    assert (await head(server, f"/r/{'a' * 16}{query}", accept))[0] == language


@pytest.mark.parametrize(
    ("wanted", "language"),
    [
        (["pt-pt"], "pt-BR"),
        (["pt"], "pt-BR"),
        (["zh-tw"], "zh-Hant"),
        (["zh-cn"], "zh"),
        (["sr-latn", "no-such-code-", "es-mx"], "es-MX"),
        (["es-ar"], "es"),
        (["de"], "en"),
    ],
)
def test_a_language_is_chosen_by_its_script_and_then_its_region(wanted, language):
    assert best_of(["en", "es", "es-MX", "pt-BR", "sr", "zh", "zh-Hant"], wanted) == language


async def test_an_invitation_is_previewed_in_the_links_language(server, connect):
    ada = await connect(server, "{game} #")
    room = await ada.create("reversi", clock={"days": 2})
    assert split_link(f"{server.url}/r/{room}?lang=ar") == split_link(f"{server.url}/r/{room}")
    assert await head(server, f"/r/{room}?lang=ar") == (
        "ar",
        "rtl",
        "دعوة من {game} # إلى لعب ريفيرسي",
        "مهلة كل نقلة يومان. خذ مقعدًا. لا حاجة إلى التسجيل.",
    )
    await ada.do("add_bot", room=room, level=1)
    title = (await head(server, f"/r/{room}", "es"))[2]
    assert title == "Reversi: {game} # y Ordenador 1"


async def test_a_plug_in_is_previewed_from_its_own_catalogue_or_in_english(plugin_server):
    _, _, title, description = await head(plugin_server, "/new/four-in-a-row", "es")
    assert (title, description[:20]) == ("Jugar a Cuatro en raya", "Deja caer tus fichas")
    assert (await head(plugin_server, "/new/boardless", "es"))[2] == "Jugar a Boardless"
