from itertools import islice

import pytest

from parlour.features.members.directory import id_for
from parlour.features.members.usernames import tidy_username, usernames_for


@pytest.mark.parametrize(
    "same",
    [
        ("Ada", "ada", "ＡＤＡ", " ada "),
        ("Zoë", "Zoe\u0308"),
        ("ｶﾅ", "カナ"),
        ("ΟΔΟΣ", "οδος", "οδοσ"),
    ],
)
def test_case_width_and_normalisation_make_no_other_username(same):
    assert len({id_for(tidy_username(name)) for name in same}) == 1


@pytest.mark.parametrize("name", ["a.b-c_9", "山田", "محمد", "किरण", "x" * 30])
def test_any_script_will_do(name):
    assert tidy_username(name) == name


@pytest.mark.parametrize(
    "name",
    ["a", "x" * 31, "a b", "..", "a/b", "a@b", "a\u200bb", "\u3164\u3164", "a🙂", "abمح", ""],
)
def test_what_is_no_username(name):
    assert tidy_username(name) is None


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("Ada Li", ["ada.li", "ada.li2"]),
        ("O'Neil, Anne-Marie", ["oneil.anne-marie", "oneil.anne-marie2"]),
        ("山田\u3000太郎", ["山田.太郎", "山田.太郎2"]),
        ("ليلى حسن", ["ليلى.حسن", "ليلى.حسن2"]),
        ("林", ["林2", "林3"]),
        ("🙂", ["member", "member2"]),
    ],
)
def test_a_username_is_made_from_a_name(name, first):
    assert list(islice(usernames_for(name), 2)) == first
