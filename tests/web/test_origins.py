import pytest

from parlour.web.peers import origin_of


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("*", "*"),
        ("HTTPS://Club.Example/", "https://club.example"),
        ("https://club.example:443", "https://club.example"),
        ("http://[::1]:80", "http://[::1]"),
        ("http://club.example:443", "http://club.example:443"),
        ("capacitor://localhost", "capacitor://localhost"),
    ],
)
def test_an_allowed_origin_is_spelt_as_browsers_send_it(given, sent):
    assert origin_of(given) == sent


@pytest.mark.parametrize(
    "given",
    [
        "club.example",
        "localhost:3000",
        "//club.example",
        "https://club.example/games",
        "https://*.club.example",
        "https://a.example,b.example",
        "https://club.example:port",
    ],
)
def test_an_origin_that_no_page_has_is_refused(given):
    with pytest.raises(ValueError, match=r"example|localhost|port"):
        origin_of(given)
