"""The cookie that keeps a browser's token."""

import httpx
import pytest

from tests.support.members import registered
from tests.support.processes import Parlour

TOKEN = "t" * 43
FRIEND = "http://friend.example"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    flags = ("--allow-origin", FRIEND, "--log-level", "debug")
    with Parlour("--data", tmp_path_factory.mktemp("data"), *flags) as site:
        yield site


def ask(site, body, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return httpx.post(
        f"{site.url}/api/cookie", json=body, headers=named, trust_env=False, timeout=60
    )


@pytest.mark.parametrize(
    ("origin", "name", "secure"),
    [
        ("http://club.example", "parlour", []),
        ("http://club.example:5000", "parlour-5000", []),
        ("https://club.example", "__Secure-parlour", ["Secure"]),
    ],
)
def test_the_own_page_sets_the_cookie_and_renews_it_by_reading(site, origin, name, secure):
    page = {"Origin": origin, "Host": origin.partition("//")[2]}
    cookie = f"{name}={TOKEN}"
    wanted = {cookie, "HttpOnly", "Max-Age=34560000", "SameSite=strict", *secure}
    for answer in (ask(site, {"token": TOKEN}, **page), ask(site, {}, Cookie=cookie, **page)):
        assert set(answer.headers["Set-Cookie"].split("; ")) == wanted
        assert (answer.json(), answer.headers["Cache-Control"]) == ({"token": TOKEN}, "no-store")
    for other in (f"parlour-5001={TOKEN}", f"{name}=damaged"):
        assert ask(site, {}, Cookie=other, **page).json() == {"token": None}
    assert TOKEN not in site.output()


@pytest.mark.parametrize("name", ['A. "B"; Path=/ 100%', "😀" * 40])
def test_a_name_comes_back_with_its_token(site, name):
    kept = {"token": TOKEN, "name": name}
    cookie = ask(site, kept, Origin=site.url).headers["Set-Cookie"].partition("; ")[0]
    assert ask(site, {}, Cookie=cookie, Origin=site.url).json() == kept
    assert ask(site, {"token": TOKEN}, Cookie=cookie, Origin=site.url).json() == {"token": TOKEN}
    assert ask(site, kept | {"name": "n" * 41}, Origin=site.url).status_code == 400


@pytest.mark.parametrize("body", [{}, {"token": TOKEN}])
def test_no_other_page_and_no_program_reads_or_sets_it(site, body):
    cookie = f"parlour={TOKEN}; parlour-{site.port}={TOKEN}"
    for headers, status in [
        ({"Origin": FRIEND}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": site.url, "Sec_Fetch_Site": "cross-site"}, 403),
        ({}, 200),
    ]:
        answer = ask(site, body, Cookie=cookie, **headers)
        assert answer.status_code == status
        assert TOKEN not in answer.text + str(answer.headers.raw)


async def test_the_cookie_signs_a_request_only_beside_the_pages_header(site, connect):
    ada, url = await registered(connect, site), f"{site.url}/api/account/data"
    cookie, page = {"Cookie": f"parlour-{site.port}={ada.token}.Ada"}, {"Parlour-Page": site.url}
    proxy = {"Authorization": "Basic YWRhOnNlY3JldA=="}
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        answer = await http.get(url, headers=cookie | page | proxy)
        assert answer.json()["username"] == ada.username
        for headers, status in [(cookie, 401), (page, 428)]:
            assert (await http.get(url, headers=headers)).status_code == status
        asking = {"Origin": FRIEND, "Access-Control-Request-Method": "GET"}
        for header, status in [("Authorization", 200), ("Parlour-Page", 400)]:
            wish = asking | {"Access-Control-Request-Headers": header}
            assert (await http.options(url, headers=wish)).status_code == status


async def test_a_socket_ignores_the_cookie(site, connect):
    cookie = {"Cookie": f"parlour={TOKEN}; parlour-{site.port}={TOKEN}"}
    for origin in (FRIEND, site.url):
        assert (await connect(site, origin=origin, additional_headers=cookie)).token != TOKEN


@pytest.mark.parametrize(
    ("body", "status"),
    [({"token": f"{TOKEN}; Path=/"}, 400), ({"token": 3}, 400), ({"token": "t" * 2000}, 413)],
)
def test_a_bad_token_leaves_the_cookie_alone(site, body, status):
    answer = ask(site, body, Origin=site.url)
    assert (answer.status_code, answer.headers.get("Set-Cookie")) == (status, None)
