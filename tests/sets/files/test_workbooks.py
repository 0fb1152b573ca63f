"""Workbooks as spreadsheets save them, and as nobody should."""

import io
import re
import struct
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from dicecore import DiceError, TooLargeError, die, limits, read_dice
from dicecore.exact.distribution import faces_of
from dicecore.sets.files.choices import Choices
from dicecore.sets.files.reading import FILE_TYPES, judged, read_table
from dicecore.sets.files.writing import set_xlsx

SAVED = Path(__file__).with_name("libreoffice")
FORMATS = ["csv", "ods", "xls", "xlsx"]


def listed(dice):
    return {name: faces_of(one) for name, one in dice.items()}


@pytest.mark.parametrize("format", FORMATS)
def test_what_libreoffice_saved_is_read_and_read_back(format):
    verdict = judged(read_table((SAVED / f"club.{format}").read_bytes()), Choices())
    assert listed(verdict.dice) == {
        "Red": [4, 4, 4, 4, 4, 9],
        "Grün": [2, 2, 2, 7, 7, 7],
        "Olive": [-1, 5, 5, 5, 5, 5],
    }
    hidden = "" if format == "csv" else "the hidden sheet “Old”, "
    assert verdict.read_back == (
        f"3 dice of 6 faces; left out: {hidden}the title “Dice night 2026”, "
        "the column Total, the row Total."
    )
    assert format in FILE_TYPES


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("name", "shown"), [("error", "(#DIV/0!|#ERROR)"), ("date", "2026-01-06")])
def test_an_error_or_a_date_is_neither_a_face_nor_a_gap(name, shown, format):
    with pytest.raises(DiceError, match=f"Row 2: “{shown}.*” is not a number"):
        read_dice((SAVED / f"{name}.{format}").read_bytes())


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def ods(rows, prolog=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"{prolog}<office:document-content {spaces}><office:body><office:spreadsheet>"
        '<table:table table:name="Dice">'
        f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<a/>", "content.xml": content})


def row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def cell(value=None, times=1):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, str):
        return f'{start} office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
    return start + (
        "/>" if value is None else f' office:value-type="float" office:value="{value}"/>'
    )


def xlsx(**cells):
    book, out = Workbook(), io.BytesIO()
    for place, value in cells.items():
        book.active[place] = value
    book.save(out)
    return out.getvalue()


def with_part(workbook, name, change):
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        parts = {part: archive.read(part) for part in archive.namelist()}
    return zipped(parts | {name: change(parts[name])})


def test_repeats_in_ods_are_faces_and_its_padding_is_nothing():
    name = cell('Big<text:s text:c="2"/>red')
    rows = row(name + cell(4, 2) + cell(None, 16_000)) + row(cell(None) + cell(7, 2), 2)
    dice = read_dice(ods(rows + row(cell(None, 16_384), 1_048_000)))
    assert listed(dice) == {"Big red": [4, 4], "A": [7, 7], "B": [7, 7]}


def test_a_csv_that_was_opened_into_one_column_is_split():
    assert listed(read_dice(xlsx(A1="Red;4;9", A2="Blue;2;7"))) == {"Red": [4, 9], "Blue": [2, 7]}


def one_part_as_many_sheets():
    def repeated(xml):
        (sheet,) = re.findall(rb"<sheet .*?/>", xml)
        return xml.replace(sheet, sheet * 3_000)

    return with_part(xlsx(A1=1), "xl/workbook.xml", repeated)


def far_cell_in_xls():
    """A number record's row and column are its first four bytes."""
    data = (SAVED / "error.xls").read_bytes()
    place = data.index(b"\x7e\x02\x0a\x00" if b"\x7e\x02\x0a\x00" in data else b"\xbd\x00\x12\x00")
    return data[: place + 4] + struct.pack("<H", 65_535) + data[place + 6 :]


@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx(A1="Red", B1=1, XFD1048576=1),
        lambda: xlsx(**{f"XFD{number}": 1 for number in range(1, 9)}),
        lambda: ods(row(cell(1, 1_000), 90_000)),
        lambda: ods(row(cell(1, 10**15))),
        lambda: ods(row(cell(), 1_048_575) + row(cell(None, 16_383) + cell(1))),
        lambda: ods(row(cell("x" * 1_000_000, 100), 100)),
        lambda: ods(" " * 50_000_000),
        lambda: ods(row(cell('Big<text:s text:c="2000000000"/>red') + cell(1))),
        far_cell_in_xls,
        one_part_as_many_sheets,
        lambda: ods(row(cell("1 " * 900_000))),
    ],
)
def test_a_small_file_that_stands_for_a_huge_one_is_refused(make):
    with pytest.raises(TooLargeError, match="limit"):
        read_dice(make())


def test_an_xls_that_loops_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKBOOK_SECONDS", 1)
    data = bytearray((SAVED / "error.xls").read_bytes())
    (table,) = struct.unpack_from("<i", data, 60)  # of which small sector follows which
    struct.pack_into("<i", data, 512 * (table + 1), 0)  # the first now follows itself
    with pytest.raises(DiceError, match=r"limit|damaged"):
        read_dice(bytes(data))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"xl/workbook.bin": "", "[Content_Types].xml": ""}), "not a workbook"),
        (zipped({"Index/Document.iwa": ""}), "not a workbook"),
        (zipped({"word/document.xml": ""}), "not a workbook"),
        (zipped({"dice.csv": "A,1"}), "not a workbook"),
        (zipped({"content.xml": "<text/>"}), "not a workbook"),
        (zipped({"content.xml": "<text/>"}, zipfile.ZIP_BZIP2), "damaged"),
        (ods(row(cell(1, 16_384), 1_048_576)), "past the limits"),
        (b"%PDF-1.7 1 0 obj", "not text or a workbook|a PDF"),
        (b"<?xml version='1.0'?><Workbook/>", "another document"),
        ((SAVED / "club.xls").read_bytes()[:2000], "damaged"),
        (ods(row(cell("&a;") + cell(1)), '<!DOCTYPE d [<!ENTITY a "A">]>'), "damaged"),
        (ods(row(cell(1) + '<table:table-cell table:formula="of:=1"/>')), "A formula"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_what_cannot_be_read_is_named(data, cause):
    with pytest.raises(DiceError, match=cause):
        read_dice(data)


@pytest.mark.parametrize("error", ["#N/A", "#NULL!", "#REF!", "#VALUE!", "#NUM!", "#NAME?"])
def test_an_error_alone_in_its_column_is_no_gap(error):
    with pytest.raises(DiceError, match="Row 3: “#ERROR” is not a number"):
        read_dice(xlsx(C3="Red", D3=4, E3=4, F3=error, C4="Blue", D4=2, E4=7))


def test_names_that_a_data_frame_takes_for_nothing_survive():
    dice = read_dice(xlsx(A1="None", B1=4, C1=9, A2="NA", B2=2, C2=7))
    assert listed(dice) == {"None": [4, 9], "NA": [2, 7]}


def test_totals_added_to_a_download_are_no_die():
    dice = {"Red": die([4, 9]), "Blue": die([2, 7])}
    book, out = load_workbook(io.BytesIO(set_xlsx(dice))), io.BytesIO()
    book.active.append(["Totals", 6, 16])
    book.save(out)
    assert read_dice(out.getvalue()) == dice
