import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.formats.layouts import read_layouts
from parlour.games.mahjong import Mahjong
from parlour.games.mahjong.layouts import TURTLE
from parlour.games.mahjong.shape import Shape
from parlour.refusal import Refusal
from tests.support.rules import start
from tests.support.shared import shared_file

STEPS = [(0, 0, 0), (2, 0, 0), (4, 1, 0), (1, 0, 1)]


def grid(places, width, height, depth, empty):
    cells = [empty] * (width * height * depth)
    for x, y, z in places:
        cells[(z * height + y) * width + x] = "1"
    return "".join(cells)


def as_kmahjongg(places, width=34, height=20, depth=5):
    cells = grid(places, width, height, depth, ".")
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    size = [f"w{width}", f"h{height}", f"d{depth}"]
    return "\n".join(["kmahjongg-layout-v1.1", "# name: Steps", *size, *rows])


def as_kyodai(places, title="Steps"):
    return f"Kyodai 6.0\n{title}\n{grid(places, 34, 20, 5, '0')}\n"


def gnome_file(*maps):
    return "<mahjongg>\n" + "".join(f'<map name="Steps">{m}</map>\n' for m in maps) + "</mahjongg>"


def as_gnome(places):
    return gnome_file("".join(f'<tile x="{x / 2}" y="{y / 2}" z="{z}"/>' for x, y, z in places))


WRITERS = [as_kmahjongg, as_kyodai, as_gnome]
RESAVINGS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "upper case": lambda text: text.upper().encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n") + "\n\n").encode(),
    "trailing space": lambda text: text.replace("\n", " \t\n").encode(),
}


def tiles(text):
    (layout,) = read_layouts(text.encode()).layouts
    return list(layout.tiles)


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_layouts(text.encode())
    assert caught.value.code == "bad_layout"
    return caught.value.message


def samples():
    folder = shared_file("mahjong/samples")
    expected = json.loads((folder / "expected.json").read_text())
    return [((folder / name).read_bytes(), facts) for name, facts in expected.items()]


def test_every_sample_has_its_expected_counts():
    for data, facts in samples():
        reading = read_layouts(data)
        assert not reading.skipped
        if "maps" in facts:
            assert [layout.name for layout in reading.layouts] == list(facts["maps"])
        each = facts["maps"].values() if "maps" in facts else [facts]
        for layout, expected in zip(reading.layouts, each, strict=True):
            shape = Shape(layout.tiles)
            assert len(layout.tiles) == expected["tiles"]
            assert list(Counter(z for _, _, z in layout.tiles).values()) == expected["per_layer"]
            assert len(shape.free(shape.everything)) == expected["free"]
            assert start(Mahjong(), layout=layout.tiles).boards[0].left == expected["tiles"]


@pytest.mark.parametrize("name", ["default.layout", "mahjongg.map"])
def test_other_programs_turtle_is_ours(name):
    reading = read_layouts(shared_file(f"mahjong/samples/{name}").read_bytes())
    assert set(reading.layouts[0].tiles) == set(TURTLE)


@pytest.mark.parametrize("resave", RESAVINGS.values(), ids=RESAVINGS)
def test_samples_read_the_same_however_they_were_saved(resave):
    def shapes(data):
        return [layout.tiles for layout in read_layouts(data).layouts]

    for data, _ in samples():
        assert shapes(resave(data.decode().replace("\r\n", "\n"))) == shapes(data)


@pytest.mark.parametrize("resave", RESAVINGS.values(), ids=RESAVINGS)
@pytest.mark.parametrize("write", WRITERS)
def test_a_layout_is_named_and_cropped(write, resave):
    moved = [(x + 7, y + 3, z + 1) for x, y, z in STEPS]
    (layout,) = read_layouts(resave(write(moved))).layouts
    assert (layout.name.title(), list(layout.tiles)) == ("Steps", STEPS)


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ([], "no tiles"),
        (STEPS[:3], "odd number of tiles (3)"),
        ([*STEPS, (8, 0, 0), (9, 1, 0)], "2 tiles that overlap, the first at x 8, y 0 on layer 0"),
        ([(0, 0, 0), (0, 0, 1), (0, 0, 2), (4, 0, 0)], "no way was found to take its 4 tiles"),
    ],
)
def test_a_layout_that_cannot_be_played_is_refused_with_cause_and_count(write, places, cause):
    assert cause in refusal(write(places))


def test_a_thousand_tiles_are_the_limit():
    block = '<block right="39" bottom="24"/>'
    assert len(tiles(gnome_file(block))) == 1000
    assert "1,002 tiles" in refusal(gnome_file(block + '<row z="1" right="1"/>'))
    row = [(2 * x, 0, 0) for x in range(1002)]
    assert "1,002 tiles" in refusal(as_kmahjongg(row, 2004, 2, 1))


def test_a_vast_block_is_counted_and_never_built():
    vast = '<block right="999999999" bottom="999999999"/>'
    assert f"{10**18:,} tiles" in refusal(gnome_file(vast))
    hollow = '<block left="1" bottom="999999999"/><row right="1"/>'
    assert tiles(gnome_file(hollow)) == [(0, 0, 0), (2, 0, 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("1. f5 d6", "no KMahjongg .layout, Kyodai .lay or GNOME .map"),
        ("kmahjongg-layout-v2.0", "not '2.0'"),
        ("kmahjongg-layout-v1.0\n1212", "2,560 cells, but the file has 4"),
        ("kmahjongg-layout-v1.1\nw4\nd1\n1212\n4343", "its height"),
        ("Kyodai 3.0\nOld\n" + "0" * 2805, "3,400 cells, but the file has 2,805"),
        ("Kyodai 3.0\nOdd\n0020", "cell 3 is '2'"),
        ("Kyodai 9.0", "not '9.0'"),
        ("<mahjongg/>", "no <map>"),
        ('<!--\n-->\n<mahjongg><map name="Cut">', "broken at line 3"),
        (gnome_file('<tile x="0.3"/>'), "'0.3' for x in a <tile>"),
        (gnome_file('<row right="1" z="0.5"/>'), "not a whole number"),
        (gnome_file(*['<row right="1"/>'] * 101), "more than 100 maps"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_only_the_ones_of_a_kmahjongg_picture_count():
    text = "mahjongg-layout-v1.1\nw4\nh2\nd1\n# Level 0\n1212\n3243"
    assert tiles(text) == [(0, 0, 0), (2, 0, 0)]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Café by Zoë :: Food", "Café by Zoë"),
        ("New Layout", "file"),
        ("", "file"),
        ("101", "101"),
        ("a\x0b[2Jb" + "c" * 99, "a [2Jb" + "c" * 94),
    ],
)
def test_a_kyodai_title_becomes_the_name(title, name):
    assert read_layouts(as_kyodai(STEPS, title).encode("cp1252"), "file").layouts[0].name == name


def test_gnome_elements_take_their_layer_unless_they_have_their_own():
    text = gnome_file(
        '<block right="1" bottom="1"/><layer z="1"><column x=".5" bottom="1"/>'
        '<tile z="0" x="3"/></layer><row y="1" left="3" right="3.5"/>'
    )
    ground = [(0, 0, 0), (2, 0, 0), (6, 0, 0), (0, 2, 0), (2, 2, 0), (6, 2, 0)]
    assert tiles(text) == [*ground, (1, 0, 1), (1, 2, 1)]


def test_a_bad_map_is_skipped_and_the_rest_load():
    text = f'<?xml version="1.0"?>{as_gnome(STEPS[:3])}<!-- -- -->{as_gnome(STEPS)}'
    reading = read_layouts(text.encode())
    assert [list(layout.tiles) for layout in reading.layouts] == [STEPS]
    assert [(skip.index, "odd number" in skip.message) for skip in reading.skipped] == [(0, True)]


def test_xml_entities_are_not_expanded(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("swordfish")
    body = as_gnome(STEPS).replace("Steps", "Cat &amp; Mouse & &word;")
    for entity in ('"swordfish"', f'SYSTEM "{secret.as_uri()}"'):
        assert "not expanded" in refusal(f"<!DOCTYPE mahjongg [<!ENTITY word {entity}>]>{body}")
    assert read_layouts(body.encode()).layouts[0].name == "Cat & Mouse & &word;"


flat_layouts = st.builds(
    lambda spots, z: [(2 * x + y % 2, 2 * y, z) for x, y in list(spots)[: len(spots) // 2 * 2]],
    st.sets(st.tuples(st.integers(0, 16), st.integers(0, 9)), min_size=2, max_size=40),
    st.integers(0, 4),
)
any_places = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 5), st.integers(0, 4)), max_size=8)


def layouts_or_message(data):
    try:
        return read_layouts(data).layouts
    except Refusal as error:
        return error.message


@given(flat_layouts | any_places)
def test_the_three_formats_agree_on_any_layout(places):
    first, *others = (layouts_or_message(write(sorted(places)).encode()) for write in WRITERS)
    assert others == [first, first]
    if not isinstance(first, str):
        left, top, bottom = map(min, zip(*places, strict=True))
        assert {(x + left, y + top, z + bottom) for x, y, z in first[0].tiles} == set(places)


@pytest.mark.parametrize("write", WRITERS)
@given(
    at=st.integers(0, 70) | st.integers(0, 4000),
    cut=st.integers(0, 8),
    junk=st.binary(max_size=8) | st.text('01whd#<>/&;"=.-9e\n', max_size=8).map(str.encode),
)
def test_a_damaged_file_gives_a_playable_layout_or_a_clear_error(write, at, cut, junk):
    data = write(STEPS).encode()
    at %= len(data)
    reading = layouts_or_message(data[:at] + junk + data[at + cut :])
    if isinstance(reading, str):
        assert reading.endswith(".") and reading.isprintable()
    else:
        assert Mahjong().to_move(start(Mahjong(), layout=reading[0].tiles)) == [0]


@given(
    st.sampled_from([b"", b"kmahjongg-layout-v1.1\n", b"Kyodai 3.0\n", b"<mahjongg>"]), st.binary()
)
def test_any_bytes_are_refused_clearly(header, junk):
    message = layouts_or_message(header + junk)
    assert message.endswith(".") and message.isprintable()
