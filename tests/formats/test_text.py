import pytest

from parlour.formats.text import decode_text, label
from parlour.refusal import Refusal


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_usual_encoding_reads_the_same(encoding, line_end):
    assert decode_text(f"Zoë’s{line_end}game".encode(encoding)) == "Zoë’s\ngame"


@pytest.mark.parametrize("name", ["高梨悠介", "Пётр", "Łukasz", "Ada 🎲"])
@pytest.mark.parametrize(
    "form", ['[Black "{}"]\n[White "Bo"]\n\n1. f5', "Kyodai 6.0\n{}\n" + "0" * 3400]
)
def test_a_name_in_any_script_survives(name, form):
    assert decode_text(form.format(name).encode()) == form.format(name)


@pytest.mark.parametrize("end", ["\x1a", "\r\n\x1a", "\x00" * 3, "\x00" * 4])
def test_an_old_editors_end_of_file_is_dropped(end):
    text = "Kyodai 6.0\nSteps\n" + "0" * 3400
    assert decode_text((text + end).encode()).strip() == text


@pytest.mark.parametrize("end", ["", "\n"])
def test_an_even_number_of_bytes_is_no_reason_to_read_utf_16(end):
    text = f"Ada Li\n\x1b[32mZoé Roux\x1b[0m\nJosé Núñez\nBo Ek\n{end}"
    assert decode_text(text.encode()) == text


def test_what_is_no_text_is_refused():
    with pytest.raises(Refusal, match="not text in UTF-8"):
        decode_text(b"\x81\x8d\xff")


def test_a_label_is_one_short_printable_line():
    assert label(" Ada\x1b[2J\n\u202eLovelace ") == "Ada [2J Lovelace"
    assert label("x" * 500, 40) == "x" * 40


def test_a_label_keeps_scotlands_flag_and_is_empty_if_nothing_of_it_is_seen():
    scotland = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    assert label(f"Ada {scotland}\U000e0067") == f"Ada {scotland}"
    assert label("\u3164 \u2800") == ""
