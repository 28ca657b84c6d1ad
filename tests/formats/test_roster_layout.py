"""Rosters as teachers save them. Nobody is dropped or misnamed in silence."""

import pytest

from parlour.formats.roster import read_roster
from parlour.refusal import Refusal

BOTH = "Ada Li|Bo Chen"
ROSTERS = [
    # The file, its people, the rows that are left out, and those that are kept in doubt.
    ("Ada Li\nBo Chen", BOTH, [], []),
    ("Ada Li", "Ada Li", [], []),
    ("Ada Li,5b\nBo Chen,5c", BOTH, [], []),
    ("Ada Li,ada\nBo Chen,bo", BOTH, [], []),
    ("Ada,F,2014-03-01\nBo,M,2014-07-12", "Ada|Bo", [], []),
    ("Ada Li,student\nBo Chen,teacher", BOTH, [], []),
    ("Ada Li,Ms Roux\nBo Chen,Ms Roux", BOTH, [], []),
    ("Ada Li\n\nBo Chen\n\nCy", f"{BOTH}|Cy", [], []),
    ("Roux, Zoé;5b\nAda Li;5b", "Roux, Zoé|Ada Li", [], []),
    ('"Li, Ada"\n"Chen, Bo"', "Li, Ada|Chen, Bo", [], []),
    ("Ada Li\nAda Li", "Ada Li|Ada Li", [], []),
    # Something else comes before the names.
    ("1,Ada Li\n2,Bo Chen", BOTH, [], []),
    ("1,5b,Ada Li\n2,5b,Bo Chen", BOTH, [], []),
    ("1,5b,Ada Li", "Ada Li", [], []),
    ("5b,Ada Li\n10 C,Bo Chen", BOTH, [], []),
    ("Year 7\t1.\tAda Li\nYear 8\t2.\tBo Chen", BOTH, [], []),
    ("5.B,Ada Li\n5.C,Bo Chen", BOTH, [], []),
    ("7-Oak,Ada Li\n7-Elm,Bo Chen", BOTH, [], []),
    ("CM2;Ada Li\n6ème B;Bo Chen", BOTH, [], []),
    ("2001,Ada Li\n2002,Bo Chen", BOTH, [], []),
    ("S1042,01/03/2014,Ada Li\nS1043,12/07/2014,Bo Chen", BOTH, [], []),
    ("ada@school.example,Ada Li\nbo@school.example,Bo Chen", BOTH, [], []),
    (",,\n,Ada Li,5b\n,Bo Chen,5b", BOTH, [], []),
    ("1. Ada Li\n2) Bo Chen", BOTH, [], []),
    ("1 - Ada Li\n(2) Bo Chen", BOTH, [], []),
    ("#1 Ada Li\n#2 Bo Chen", BOTH, [], []),
    ("a) Ada Li\nb) Bo Chen", BOTH, [], []),
    ("☐ Ada Li\n– Bo Chen", BOTH, [], []),
    ("１．山田太郎\n２．李明", "山田太郎|李明", [], []),
    ("• Ada Li\n- Bo Chen", BOTH, [], []),
    ("• Ada\n• Bo", "Ada|Bo", [], []),
    ("5年2組,1,山田 太郎,男\n5年2組,2,李明,女", "山田 太郎|李明", [], []),
    ("١,مريم علي\n٢,عمر حسن", "مريم علي|عمر حسن", [], []),
    # Names that look like something else.
    ("Ada Li 2014\nBo Chen 2015", "Ada Li 2014|Bo Chen 2015", [], []),
    ("Student 1\nStudent 2", "Student 1|Student 2", [], []),
    ("Name 1\nName 2", "Name 1|Name 2", [], []),
    ("1042\n1043", "1042|1043", [], [1]),
    ("A. Li\nBo Page", "A. Li|Bo Page", [], []),
    ("Franz List\nBo Chen", "Franz List|Bo Chen", [], []),
    ("Ada (class 5)\nBo\nCy (class 6)", "Ada (class 5)|Bo|Cy (class 6)", [], []),
    ("Ada year 5\nBo year 6", "Ada year 5|Bo year 6", [], []),
    # Titles, sections and footers.
    ("Tuesday\n1,Ada Li\n2,Bo Chen", BOTH, [1], []),
    ("Tuesday,\nMs Roux,\nRoom 4,\nLunchtime,\n1,Ada Li\n2,Bo Chen", BOTH, [1, 2, 3, 4], []),
    ("Year 7 Games Club\n\nAda Li\nBo Chen", BOTH, [1], []),
    ("Chess club, spring\n2026/27\nAda Li\nBo Chen", BOTH, [1, 2], []),
    ("2026, spring\nAda Li\nBo Chen", BOTH, [1], []),
    ("Class 5b;;\nAda Li;5b;11\nBo Chen;5b;12", BOTH, [1], []),
    ("5年2組 名簿\nAda Li\nBo Chen", BOTH, [1], []),
    ("5b\nAda Li\n\n5c\nBo Chen", BOTH, [1, 4], [2]),
    ("1,Ada Li\n2,Bo Chen\n3,\nTotal,2", BOTH, [3, 4], []),
    ("Ada Li\nBo Chen\nTotal: 2", BOTH, [3], []),
    ("Child's name\nAda Li\nBo Chen", BOTH, [1], []),
    ("Girls\nAda Li\nReserves:\nBo Chen", BOTH, [1, 3], []),
    ("Ada Li\nBo Chen\nPrinted 12/09/2026\nPage 1 of 1", BOTH, [3, 4], []),
    ("Ada Li\n#REF!\nBo Chen", BOTH, [2], []),
    ("# Exported: 2017-01-15\nAda Li\nBo Chen", BOTH, [1], []),
    ("1,Ada Li\n2,Bo Chen\nCy Roux", BOTH, [3], []),
    ("Ada School\nBo Chen\nCy Roux", "Bo Chen|Cy Roux", [1], []),
    # What may be a title, or a part of a name, is kept and pointed out.
    ("Ada Li 2014\nBo Chen\nCy", "Ada Li 2014|Bo Chen|Cy", [], [1]),
    ("Spring 2026\nAda Li\nBo Chen", f"Spring 2026|{BOTH}", [], [1]),
    ("Ada Li\n\nBo Chen\nCy", f"{BOTH}|Cy", [], [1]),
    ("Ada Li,\nBo Chen,5b\nCy,5b", f"{BOTH}|Cy", [], [1]),
    ("Tuesday lunchtime,\n,\nAda Li,5b\nBo Chen,5c", f"Tuesday lunchtime|{BOTH}", [], [1]),
    ("Nr,Schüler\n1,Ada Li\n2,Bo Chen", f"Schüler|{BOTH}", [], [1]),
    ("Teilnehmer\nAda Li\nBo Chen", f"Teilnehmer|{BOTH}", [], [1]),
    ("Chess club\nVorname\nAda\nBo", "Vorname|Ada|Bo", [1], [2]),
    ("参加者\n山田太郎\n李明", "参加者|山田太郎|李明", [], [1]),
    ("Ada,ada\nBo,bo", "Ada|Bo", [], [1]),
    ("García López,Ana\nRuiz Díaz,Leo", "García López|Ruiz Díaz", [], [1]),
    ("Names,\n1,Ada Li\n2,Bo Chen", "1|2", [], [2]),
    ("Ada,Li\nBo,Chen\nCy,Li\nDi,Chen", "Ada|Bo|Cy|Di", [], [1]),
    ("Name,Vorname\nLi,Ada\nChen,Bo", "Li|Chen", [], [2]),
    ("Student first name,Surname\nAda,Li\nBo,Chen", "Li|Chen", [], [2]),
    ("Nombre,Primer apellido\nAna,García", "Ana", [], [2]),
    ("Student,,\nLi,Ada,5b\nChen,Bo,5b", "Li|Chen", [], [2]),
    # A header settles it.
    ("Name,House\nAda,Red\nBo,Blue", "Ada|Bo", [], []),
    ("Name,Username\nAda,Ace\nBo,Bob", "Ada|Bo", [], []),
    ("Name,Parent's name\nAda Li,Jo Li\nBo Chen,Al Chen", BOTH, [], []),
    ("Spring 2026\nName\nAda Li\nBo Chen", BOTH, [1], []),
    ("Name\nAda School\n2Pac", "Ada School|2Pac", [], []),
    ("Last name,First name\nLi,Ada\nChen,Bo", BOTH, [], []),
    ("Tuesdays,\nPupil,Form\nAda Li,5b\nBo Chen,5c", BOTH, [1], []),
    ("No.,Students\n1.,Ada Li\n2.,Bo Chen", BOTH, [], []),
    ("Name,Class\nAda Li,5b\nName,Class\nBo Chen,5c", BOTH, [], []),
    ("Cy Roux\nName\nAda Li\nBo Chen", BOTH, [1], []),
]


@pytest.mark.parametrize(("text", "names", "left_out", "doubtful"), ROSTERS)
def test_each_row_is_a_person_or_is_named(text, names, left_out, doubtful):
    people, notes = read_roster(text.encode())
    assert "|".join(one.name for one in people) == names
    assert [one.row for one in notes if "is left out" in str(one.note)] == left_out
    assert [one.row for one in notes if "is taken for" in str(one.note)] == doubtful


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("Ada,Li\nBo,Chen", 1),
        ("ada,li\nbo,chen", 1),
        ("ada li,cy roux\nbo chen,di fox", 1),
        ("王,明\n李,华", 1),
        ("1,Li,Ada,5b\n2,Chen,Bo,5b", 1),
        ("Ada Li\nRoux, Zoé\nBo Chen", 2),
        ("Red,Ada Li\nRed,Bo Chen\nBlue,Cy Roux", 1),
        ("Class 5b\nMs Roux,Ada Li\nMs Roux,Bo Chen", 2),
        ("ada.li,Ada Li\nbo.chen,Bo Chen", 1),
        ("Red,5b,Ada Li\nBlue,5b,Bo Chen", 1),
        ("Red,Ms Roux,Ada Li\nRed,Ms Roux,Bo Chen\nBlue,Ms Roux,Cy", 1),
        ("\n".join(f"Li{a}{b},Jo{a}" for a in "abcdefghij" for b in "ab"), 1),
        ("F,Ada Li\nM,Bo Chen", 1),
    ],
)
def test_names_that_may_be_in_another_column_need_a_header(text, row):
    with pytest.raises(Refusal, match=rf"Row {row} .* Add a header"):
        read_roster(text.encode())


@pytest.mark.parametrize("heading", ["Name", "Pupil"])
def test_two_lists_side_by_side_are_refused(heading):
    with pytest.raises(Refusal, match=f"Row 1 has the heading “{heading}” twice"):
        read_roster(f"No.,{heading},,No.,{heading}\n1,Ada Li,,3,Cy Roux\n2,Bo Chen".encode())
