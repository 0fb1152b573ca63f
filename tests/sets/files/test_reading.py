"""Sets of dice as people save them, and the way back."""

import codecs
import csv
import io
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from dicecore import DiceError, TooLargeError, die, read_dice
from dicecore.exact.distribution import faces_of
from dicecore.questions.sets.set_links import linked_set, set_link
from dicecore.sets.files.writing import set_csv, set_text, set_xlsx
from dicecore.sets.named import checked_name

EXPECTED = [("Grün", [2, 4, 9]), ("Big red", [-1, 6, 8, 8])]
CLEAN = "Grün,2,4,9\nBig red,-1,6,8,8\n"


def listed(dice):
    return [(name, faces_of(one)) for name, one in dice.items()]


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", " "),
    "padded": CLEAN.replace(",", " , "),
    "JSON": '{\n "Gr\\u00fcn": [2, 4, 9],\n "Big red": [\n  -1,\n  6,\n  8,\n  8\n ]\n}',
    "Python": "dice = {'Grün': (2, 4, 9), 'Big red': (-1, 6, 8, 8)}",
    "Markdown list": "- **Grün**: 2, 4, 9\n2. __Big red:__ -1, 6, 8, 8",
    "colons": "Grün: 2, 4, 9\nBig red = [-1 6 8 8]",
    "old Mac": CLEAN.replace("\n", "\r"),
    "BOM": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "empty rows and margins": "\n,,,\n,Grün,2,4,9,,\n\n,Big red,-1,6,8,8,\n,,,\n",
    "a megabyte of padding": CLEAN + ",,,,\n" * 200_000,
    "title and header": "sep=,\nMy dice\n\nName,Face 1,Face 2,Face 3,Face 4\n" + CLEAN,
    "numbered header": "Name,1,2,3,4\n" + CLEAN,
    "faces in one cell": 'Name,Faces\nGrün,"2,4,9"\nBig red,-1 6 8 8',
    "decimals": "Grün;2,0;4,00;9\nBig red;\u22121.0;6.0;+8;8",
    "totals and notes": "#,Name,Face 1,Face 2,Face 3,Face 4,Total,Note\n"
    "1,Grün,2,4,9,,15,ok\n2,Big red,-1,6,8,8,21,",
    "name last": "Side 1,Side 2,Side 3,Side 4,Name\n2,4,9,,Grün\n-1,6,8,8,Big red",
    "line break in a name": 'Grün,2,4,9\n"Big\nred",-1,6,8,8',
    "exponents in a code fence": "```csv\nGrün,2E+00,4.0e0,9\nBig red,-1,6,8,8\n```",
    "columns": "Club dice\nGrün,Big red\n2,-1\n4,6\n9,8\n,8\n",
    "columns with an index": "Face,Grün,Big red\n1,2,-1\n2,4,6\n3,9,8\n4,,8\n",
    "columns from pandas": ",Grün,Big red\n0,2.0,-1\n1,4.0,6\n2,9.0,8\n3,,8\n",
    "workbook": workbook(
        [["Notes"]], [["Title"], [], ["Grün", 2.0, "4", 9], ["Big red", -1, 6, 8, 8]]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_read_like_the_clean_one(form):
    assert listed(read_dice(SAVED[form])) == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\nA,3,3\n4,5", [("B", [1, 2]), ("A", [3, 3]), ("C", [4, 5])]),
        ("Die 1,2,3\nDie 2,4,5", [("Die 1", [2, 3]), ("Die 2", [4, 5])]),
        ("Red 1: 2,3\nBlue 2: 4,5", [("Red 1", [2, 3]), ("Blue 2", [4, 5])]),
        ("Die 1,Die 2\n1,2\n3,4", [("Die 1", [1, 3]), ("Die 2", [2, 4])]),
        ("Face 1,Face 2\n1,2\n3,4", [("A", [1, 2]), ("B", [3, 4])]),
        ("Ébène;4;9\nWeiß;2;7".encode("cp1252"), [("Ébène", [4, 9]), ("Weiß", [2, 7])]),
        ("**A**,4,9\n2*3*4,2,7", [("**A**", [4, 9]), ("2*3*4", [2, 7])]),
        ("Name,Face 1\n7,2\n8,4", [("7", [2]), ("8", [4])]),
        (
            "Красный,1,1\nЗелёный,2,2\nФиолетовый,3,4".encode("cp1251"),
            [("Красный", [1, 1]), ("Зелёный", [2, 2]), ("Фиолетовый", [3, 4])],
        ),
    ],
)
def test_names(text, expected):
    assert listed(read_dice(text)) == expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("", "No dice"),
        ("A,1,2\n\nB,2.5,3", "Row 3: the face “2.5” is not a whole number"),
        ("A;1;2\nB;2,5;3", "Row 2: the face “2,5”"),
        ("2.5,1\n3,4", "Row 1: the face “2.5”"),
        ("A;1.000;2", "Row 1: “1.000” could be a decimal"),
        ("Name,Face 1,Face 2", "No dice"),
        ("A,1\nB,2\nTotal,4", "Row 3: “Total” could be a summary or a die"),
        (("a" + " " * 1800 + "b\n") * 999, "No dice"),
        ("A,1,x", "Row 1: “x” is not a number"),
        ("A,1\nB,2\nA,3", "Row 3: the name “A” is a duplicate of row 1"),
        ("A,A\n1,2", "Column 2: the name “A” is a duplicate"),
        ("A,1,1\nB", "Row 2: “B” has no faces"),
        ("A,B\n1,2,3", "Row 2 has 3 cells under 2 names"),
        ("A 6,6,2\nB 5,5,1", "Row 1: in “A 6”, the 6 could be a face"),
        ("Die,1,2,3\nB,4,5,6", "Row 1: .* could be a header or a die"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (b"Red,4,4,9\nBl\0ue,2,2,7", "row 2 has a control character"),
        (b"PK\x03\x04broken", "damaged"),
        (workbook([["A", 1]], [["B", 2]]), "both hold numbers"),
        (workbook([["A", 1, "=1+1"]]), "Row 1: a formula has no saved result"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "file",
)
def test_doubtful_files_name_the_row_and_the_cause(source, cause):
    with pytest.raises(DiceError, match=cause):
        read_dice(source)


def zip_bomb():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(50_000_000))
    return out.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"1,2\n" * 1_000_000,
        lambda: "1,2\n" * 61,
        lambda: "A" + ",1" * 121,
        lambda: "A" + " 1" * 900_000,
        lambda: "A,1,1000000",
        lambda: "x" * 41 + ",1",
        zip_bomb,
    ],
)
def test_oversized_files_are_refused(make):
    with pytest.raises(TooLargeError, match="limit"):
        read_dice(make())


def test_any_text_gives_a_set_or_a_refusal():
    pieces = [
        *"1 -2 4.0 2.5 A Name Face , , ; : \" [ ] = # | '".split(),
        " ",
        "\t",
        "\n",
        "\n",
        "\x85",
        "\xa0",
    ]
    chooser, sets = random.Random(5), 0
    for _ in range(3000):
        try:
            sets += bool(read_dice("".join(chooser.choices(pieces, k=chooser.randint(1, 12)))))
        except DiceError as refusal:
            assert str(refusal)
    assert sets > 10


awkward = [
    "=1+1",
    "-3",
    "'a",
    "@x",
    "+",
    "1",
    "Name",
    "Total",
    "²",
    "'sum",
    "Face 1",
    "a,b",
    'q"q',
    "a;b",
    "a: 1",
    "#N/A",
    "# x",
    "sep=,",
]
names = (
    (st.sampled_from(awkward) | st.text(max_size=8)).map(lambda n: checked_name(n, "")).filter(bool)
)
sets = st.dictionaries(
    names,
    st.lists(st.integers(-2000, 2000), min_size=1, max_size=6).map(die),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize("export", [set_csv, set_text])
@given(dice=sets)
def test_export_then_import_gives_the_same_set(export, dice):
    assert listed(read_dice(export(dice))) == listed(dice)


@settings(max_examples=10)  # each starts a process
@given(sets)
def test_a_workbook_gives_the_same_set(dice):
    assert listed(read_dice(set_xlsx(dice))) == listed(dice)


@pytest.mark.parametrize("export", [set_csv, set_xlsx, set_text])
def test_every_awkward_name_survives_export(export):
    dice = {name: die([i]) for i, name in enumerate(awkward)}
    assert listed(read_dice(export(dice))) == listed(dice)


@given(sets)
def test_a_link_gives_the_same_set(dice):
    assert listed(linked_set(set_link(dice)["die"])) == listed(dice)


def test_the_largest_promised_set_fits():
    dice = {f"D{i}": die(range(i, i + 100)) for i in range(51)}
    assert read_dice(set_csv(dice)) == read_dice(set_xlsx(dice)) == dice


def test_exported_names_are_never_formulas():
    dice = {name: die([1]) for name in ("=SUM(1)", "+1", "-1+1", "@A1")}
    rows = list(csv.reader(io.StringIO(set_csv(dice).decode("utf-8-sig"))))
    assert [row[0][0] for row in rows[1:]] == ["'"] * 4
    assert {cell.data_type for cell in load_workbook(io.BytesIO(set_xlsx(dice))).active["A"]} == {
        "s"
    }
