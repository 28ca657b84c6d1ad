import pytest

from parlour.formats.text import decode_text, label


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_usual_encoding_reads_the_same(encoding, line_end):
    assert decode_text(f"Zoë’s{line_end}game".encode(encoding)) == "Zoë’s\ngame"


def test_a_label_is_one_short_printable_line():
    assert label(" Ada\x1b[2J\n\u202eLovelace ") == "Ada [2J Lovelace"
    assert label("x" * 500, 40) == "x" * 40
