import pytest

from parlour.web.peers import Peers


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("*", "*"),
        ("*/", "*"),
        ("NULL", "null"),
        ("file://", "file://"),
        ("FILE:///", "file://"),
        ("HTTPS://Club.Example/", "https://club.example"),
        ("https://club.example:443", "https://club.example"),
        ("http://[::1]:80", "http://[::1]"),
        ("http://club.example:443", "http://club.example:443"),
        ("capacitor://localhost", "capacitor://localhost"),
    ],
)
def test_an_allowed_origin_is_spelt_as_browsers_send_it(given, sent):
    peers = Peers([], [given])
    assert (peers.allows(sent, "games.example"), peers.warnings) == (True, [])
    assert peers.allows("https://other.example", "games.example") == (sent == "*")


@pytest.mark.parametrize(
    "given",
    [
        "",
        "http://[",
        "file:///games/index.html",
        "club.example",
        "localhost:3000",
        "//club.example",
        "https://club.example/games",
        "https://*.club.example",
        "https://a.example,b.example",
        "https://club.example:port",
    ],
)
def test_an_origin_that_no_page_has_is_named_and_admits_no_page(given):
    peers = Peers([], [given])
    (warning,) = peers.warnings
    assert repr(given) in warning
    for page in ("https://club.example", "https://www.club.example", "null", "file://"):
        assert not peers.allows(page, "games.example")


@pytest.mark.parametrize("given", ["club.example", "https://club.example:443", "NULL", "app://a/b"])
def test_a_program_may_send_an_origin_as_it_was_listed(given):
    assert Peers([], [f"{given}/"]).allows(given, "games.example")
