import pytest

from parlour.formats.roster import read_roster
from parlour.refusal import Refusal

PEOPLE = [("Ada Li", "ada"), ("Roux, Zoé", ""), ("山田 太郎", "taro")]


def people(text, encoding="utf-8"):
    return [row[1:] for row in read_roster(text.encode(encoding)).people]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'name,username\nAda Li,ada\n"Roux, Zoé",\n山田 太郎,taro\n',
        "Class 5b, spring;;\r\n;;\r\nNo.;USERNAME;Name\r\n1;ada;Ada Li\r\n;;\r\n2;;Roux, Zoé\r\n"
        "3;taro;山田\u3000太郎\r\n\r\n",
        "sep=;\nName;User name\n Ada  Li ; ada\nRoux, Zoé\n山田 太郎;taro",
        "Prénom\tNom\tIdentifiant\rAda\tLi\tada\rRoux,\tZoé\t\r山田\t太郎\ttaro",
    ],
)
def test_files_as_people_save_them_read_alike(text, encoding):
    assert people(text, encoding) == PEOPLE


def test_western_names_are_read_from_windows_1252():
    names = ["Päivi Määttä", "Þórður Œuf", "Conceição D’Ávila", "Mª Núñez", "Gal·la", "Bo (5b?)"]
    assert people("\r\n".join(names), "cp1252") == [(name, "") for name in names]


@pytest.mark.parametrize("end", ["\r\n", "\r\n\n"])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("山田 太郎", "cp932"),
        ("مريم علي", "cp1256"),
        ("Иван Петров", "cp1251"),
        ("李明", "gbk"),
        ("김민준", "cp949"),
        ("Paweł Kowalski", "cp1250"),
        ("Zoé Roux", "mac_roman"),
        ("山田 太郎", "cp1252"),
    ],
)
def test_another_code_page_is_refused_and_makes_no_garbled_member(name, encoding, end):
    with pytest.raises(Refusal, match=r"Row 2 .* “CSV UTF-8”"):
        read_roster(f"name\r\n{name}{end}".encode(encoding, "replace"))


def test_an_exporters_comments_and_a_chats_fences_are_no_people():
    assert people("```csv\n# Exported: 2017-01-15\nAda Li\n```\n") == [("Ada Li", "")]
    assert people("#,Name\n1,Ada Li\n") == [("Ada Li", "")]


def test_one_column_keeps_the_commas_of_its_names():
    assert people("Name\nRoux, Zoé\nLi, Ada\n") == [("Roux, Zoé", ""), ("Li, Ada", "")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Surname\nAda,Li",
        "Name,First name\nLi,Ada",
        "Name,Surname\nAda Li,Li",
        "Class,Student name\n5b,Ada Li",
        "Student,First name,Last name\n1042,Ada,Li",
    ],
)
def test_a_whole_name_is_found_under_the_headings_that_schools_use(text):
    assert people(text) == [("Ada Li", "")]


def test_a_surname_that_begins_the_first_name_is_kept():
    assert people("Name,Surname\nLiam,Li") == [("Liam Li", "")]


def test_rows_are_numbered_as_in_the_spreadsheet():
    roster = read_roster(b'Title\n\nname\n"Ada\nLi"\n\nBo\n')
    assert [row.number for row in roster.people] == [4, 6]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nobody"),
        (b"name,username\n,\n", "nobody"),
        (b"PK\x03\x04...", "Save it as CSV"),
        (b"Ada\n" * 5001, "5,000 rows"),
        (b"# A remark\n" * 5500 + b"Ada", "5,000 rows"),
        (b'name\n"Ada\nBo\nCy\n', "quote"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_bad_file_is_told_why(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(data)
