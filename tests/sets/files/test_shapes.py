"""A table's shape is decided from all of it, and is read back. In these, ` / ` is a new line."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecore import DiceError, die, read_dice
from dicecore.exact.distribution import faces_of
from dicecore.sets.files.choices import Choices
from dicecore.sets.files.reading import judged, read_table
from dicecore.sets.files.writing import set_csv, set_text, set_xlsx

RED_AND_BLUE = {"Red": [4, 4, 9], "Blue": [2, 2, 7]}
ROWS = "Red,4,4,9 / Blue,2,2,7"
SUMMED = "Red,4,4,9,17 / Blue,2,2,7,11"
NUMBERED = "1,4,2 / 2,4,2 / 3,9,7"
FACES = "Face 1,Face 2,Face 3"


def listed(dice):
    return {name: faces_of(one) for name, one in dice.items()}


def read(text):
    text = text.replace(" / ", "\n")
    return listed(read_dice(text)), judged(read_table(text), Choices()).read_back


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Red 4 4 9 / Blue: 2, 2, 7", ""),
        ("Red;4;4;9 / Blue,2,2,7", ""),
        (f"Side,Side1,Side2,Side3 / {ROWS}", ""),
        (f"Face,S1,S2,S3 / {ROWS}", ""),
        (f"#,1,2,3 / {ROWS}", ""),
        ("Red,4,4,9 / Blue 2 2 7", ""),
        ("Red [4, 4, 9] / Blue (2 2 7)", ""),
        ('Name,Faces / Red,"4, 4, 9" / Blue,"2, 2, 7"', ""),
        ("Red, 4 4 9 / Blue, 2 2 7", ""),
        ("Red;4 4 9 / Blue;2 2 7", ""),
        ("Red;4, 4, 9 / Blue;2,2,7", ""),
        (f"Name,Face,Face,Face / {ROWS}", ""),
        ("Name | Faces / --- | --- / Red | 4, 4, 9 / Blue | 2, 2, 7", ""),
        ("| **Name** | a | b | c | / |:-|-:|-:|-:| / | **Red** | 4 | 4 | 9 | / |Blue|2|2|7|", ""),
        ("Club / | Red | 4 | 4 | 9 | / +---+ / | Blue | 2 | 2 | 7 |", "the title “Club”"),
        *[
            (f"{corner},{FACES},{word} / {SUMMED}", f"the column {word}")
            for corner in ("Player", "Team", "")
            for word in ("Sum", "Total", "Average", "Total pips", "Max")
        ],
        (f"Team,A,B,C,Total / {SUMMED}", "the column Total"),
        (f"Name,Faces,,,Total / {SUMMED}", "the column Total"),
        (f"Name,Sides,{FACES} / Red,3,4,4,9 / Blue,3,2,2,7", "the column Sides"),
        ("Name,Sides,Faces / Red,3,4,4,9 / Blue,3,2,2,7", "the column Sides"),
        ("Name,Sides,Faces / Red,3,4 4 9 / Blue,3,2 2 7", "the column Sides"),
        (f",Name,{FACES} / 0,Red,4,4,9 / 1,Blue,2,2,7", "the row numbers"),
        (f"ID,Name,{FACES} / 17,Red,4,4,9 / 23,Blue,2,2,7", "the column ID"),
        ("1,Red,4,4,9 / 2,Blue,2,2,7", "the row numbers"),
        *[(f"{corner},1,2,3 / {ROWS}", "") for corner in ("Side", "Face", "Player", "Die/Face")],
        (f",1,2,3 / {ROWS}", ""),
        ("Side 1 2 3 / Red 4 4 9 / Blue 2 2 7", ""),
        (f"Side,1,2,3,Sum / {SUMMED}", "the column Sum"),
        ("Dice night 2026 / Red 4 4 9 / Blue 2 2 7", "the title “Dice night 2026”"),
        (f"{ROWS} /  / Page 1 of 2", "the note “Page 1 of 2”"),
        (f"Set 2 / {ROWS}", "the title “Set 2”"),
        ("My set / May 2026 / Red 4 4 9 / Blue 2 2 7", "the title “My set”, the title “May 2026”"),
        ("Name,Sides,Faces / Red,3.0,4,4,9 / Blue,3.0,2,2,7", "the column Sides"),
        (f"Season 24/25 / {ROWS}", "the title “Season 24/25”"),
        (f"Lessons 1-3 / Name,{FACES} / {ROWS}", "the title “Lessons 1-3”"),
        ("Name a b c Total / Red 4 4 9 17 / Blue 2 2 7 11", "the column Total"),
        (f"Year,2026 / Name,{FACES} / {ROWS}", "the title “Year, 2026”"),
        (f"Saved,25.12.2026 / {ROWS}", "the title “Saved, 25.12.2026”"),
        (f"Saved 2026-12-25 10:30 / {ROWS}", "the title “Saved 2026-12-25 10:30”"),
        (f"# Set 2 / {ROWS} /  / From a book", "the note “# Set 2”, the note “From a book”"),
        (f"{ROWS} / Totals,6,6,16", "the row Totals"),
        (f"Sum,6,6,16 / {ROWS}", "the row Sum"),
        (f"{ROWS} / Mean,3,3,8 / Max,4,4,9", "the row Mean, the row Max"),
        (f"Name,{FACES},Sum / {SUMMED} / Sum,6,6,16,28", "the column Sum, the row Sum"),
    ],
)
def test_one_die_a_row(text, left_out):
    said = f"; left out: {left_out}" if left_out else ""
    assert read(text) == (RED_AND_BLUE, f"2 dice of 3 faces{said}.")


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        *[
            (f"{corner},Red,Blue / {NUMBERED}", f"the column {corner}")
            for corner in ("Face #", "Roll", "Index", "Die", "Side no.")
        ],
        ("Side,Red,Blue / Sides,3,3 / Face 1,4,2 / Face 2,4,2 / Face 3,9,7", "the row Sides"),
        (f"Name,Red,Blue / {NUMBERED}", "the column Name"),
        ("Red;Blue / 4,0;2,0 / 4,0;2,0 / 9,0;7,0", ""),
        ("Red | Blue / :-:|:-: / 4 | 2 / 4 | 2 / 9 | 7", ""),
        ('Red,Blue / "4,4,9","2,2,7"', ""),
        ("Name,Red,Blue / Face 1,4,2 / Face 2,4,2 / Face 3,9,7", ""),
        ("Red,Blue,# / 4,2,1 / 4,2,2 / 9,7,3", "the column #"),
        ("Red,Blue,Sum,Notes / 4,2,6,low / 4,2,6 / 9,7,16", "the column Notes, the column Sum"),
        (f",Red,Blue / {NUMBERED} / Total,17,11", "the row numbers, the row Total"),
        (",Red,Blue / ,4,2 / ,4,2 / ,9,7 / Total,17,11", "the row Total"),
        (",Red,Blue / Top,4,2 / Bottom,4,2 / Left,9,7", ""),
        ("Night 2026 / Red Blue / 4 2 / 4 2 / 9 7", "the title “Night 2026”"),
    ],
)
def test_one_die_a_column(text, left_out):
    said = f"; left out: {left_out}" if left_out else ""
    assert read(text) == (RED_AND_BLUE, f"2 dice of 3 faces{said}.")


@pytest.mark.parametrize(
    ("text", "dice", "said"),
    [
        (
            "1: 2, 4, 9 / 2: 1, 6, 8 / 3: 3, 5, 7",
            {"1": [2, 4, 9], "2": [1, 6, 8], "3": [3, 5, 7]},
            "3 dice of 3 faces.",
        ),
        ("1. 2, 4 / 2) 1, 6", {"1": [2, 4], "2": [1, 6]}, "2 dice of 2 faces."),
        ("Die,Face 1,Face 2 / 1,2,4 / 2,1,6", {"1": [2, 4], "2": [1, 6]}, "2 dice of 2 faces."),
        ("Die 1 / 4 / 9", {"Die 1": [4, 9]}, "1 die of 2 faces."),
        (",Red / 1,4 / 2,9", {"Red": [4, 9]}, "left out: the row numbers."),
        ("# Red / 1 4 / 2 9", {"Red": [4, 9]}, "left out: the column #."),
        ("Player,House / 4,2 / 9,7", {"Player": [4, 9], "House": [2, 7]}, "2 dice of 2 faces."),
        ("Red|Blue / 4|2 / |7", {"Red": [4], "Blue": [2, 7]}, "(Red has 1 and Blue has 2)"),
        ("3 dice, 6 sides / 4;9 / 2;7", {"A": [4, 9], "B": [2, 7]}, "title “3 dice, 6 sides”"),
        ("Faces / 4 / 9", {"Faces": [4, 9]}, "1 die of 2 faces."),
        ("Red,1,2 / Mark 2,3,4", {"Red": [1, 2], "Mark 2": [3, 4]}, "2 dice of 2 faces."),
        ("Name,Faces / A,2,4,9 / B,2,2,7", {"A": [2, 4, 9], "B": [2, 2, 7]}, "of 3 faces."),
        ("A,4,,9 / B,2,2,7 / C,5,5,6", {"A": [4, 9], "B": [2, 2, 7], "C": [5, 5, 6]}, "(A has 2)"),
        ("Red,4,9 / 7,2,2", {"Red": [4, 9], "A": [2, 2, 7]}, "2 dice of 2 to 3 faces"),
        (",A,B / Left,4,9 / Right,2,7", {"Left": [4, 9], "Right": [2, 7]}, "2 dice of 2 faces"),
        ("D1,D2 / 4,2 / 9,7", {"D1": [4, 9], "D2": [2, 7]}, "2 dice of 2 faces"),
        ("[[1,6,8],[2,4,9],[3,5,7]]", {"A": [1, 6, 8], "B": [2, 4, 9], "C": [3, 5, 7]}, "3 dice"),
        ("[[2,4,9],[1,6,8],[3,5,7]]", {"A": [2, 4, 9], "B": [1, 6, 8], "C": [3, 5, 7]}, "3 dice"),
        ('{"Red": [4,4,9], "Blue": [2,2,7]}', RED_AND_BLUE, "2 dice of 3 faces."),
        ("- **Red**: 4, 4, 9", {"Red": [4, 4, 9]}, "1 die of 3 faces."),
        ("Red: [55] / Blue: [1, 2, 3]", {"Red": [55], "Blue": [1, 2, 3]}, "Red has 1"),
    ],
)
def test_tables_with_one_reading(text, dice, said):
    found, read_back = read(text)
    assert found == dice
    assert said in read_back


WITH_SUMS = {"Red": [4, 4, 9, 17], "Blue": [2, 2, 7, 11]}
GRIME = {"Red": [4, 4, 4, 4, 4, 9], "Blue": [2, 2, 2, 7, 7, 7]}
TWO_READINGS = {
    SUMMED: [RED_AND_BLUE, WITH_SUMS],
    "Red,4,4,9,17": [{"Red": [4, 4, 9]}, {"Red": [4, 4, 9, 17]}],
    "Red,6,4,4,4,4,4,9 / Blue,6,2,2,2,7,7,7": [GRIME],
    "Name,1,2,3 / Red,0,2,1 / Blue,3,0,0": [{"Red": [2, 2, 3], "Blue": [1, 1, 1]}],
    "Pips,Red / 4,5 / 9,1": [{"Red": GRIME["Red"]}],
    f"Name,{FACES} / Olive 0, 5, 5": [{"Olive": [0, 5, 5]}],
    "Die 0, 5, 5": [{"Die": [0, 5, 5]}],
    "Red,17,4,4,9 / Blue,11,2,2,7": [RED_AND_BLUE, WITH_SUMS],
    "Red,Blue / 4,2 / 4,2 / 9,7 / 17,11": [RED_AND_BLUE, WITH_SUMS],
    f"Name,{FACES} / {SUMMED}": [RED_AND_BLUE, WITH_SUMS],
    f"Name,{FACES},Price / {SUMMED}": [RED_AND_BLUE, WITH_SUMS],
    f"Name,a,b,c,Price / {SUMMED}": [RED_AND_BLUE, WITH_SUMS],
    "Name,Face 1,Face 2,Last / Red,4,4,9": [{"Red": [4, 4]}, {"Red": [4, 4, 9]}],
    f"Name,Face 1,Face 2,Fcae 3 / {ROWS}": [RED_AND_BLUE],
    "Value,Red,Blue / 2,0,3 / 4,5,0 / 7,0,3 / 9,1,0": [GRIME],
    "Augen;Red;Blue / 2;;3 / 4;5; / 7;;3 / 9;1;": [GRIME],
    "Name,2,4,7,9 / Red,0,5,0,1 / Blue,3,0,3,0": [GRIME],
    "Value,Red / 1,2 / 2,0 / 3,1": [{"Red": [1, 1, 3]}, {"Red": [0, 1, 2]}],
    "Face,Count / 1,2 / 2,1": [{"Count": [1, 1, 2]}],
    "Red: 055555 / Blue: 222777": [{"Red": [0, 5, 5, 5, 5, 5], "Blue": GRIME["Blue"]}],
    "Red,Blue / 449,227": [RED_AND_BLUE, {"Red": [449], "Blue": [227]}],
    "Version: 2 / Red: 4,4,9 / Blue: 2,2,7": [RED_AND_BLUE, {"Version": [2]} | RED_AND_BLUE],
    f"Year: 2026 / {ROWS}": [RED_AND_BLUE],
    "Name,Sides / Red,6 / Blue,8": [{"Red": [6], "Blue": [8]}],
    "Name,Faces / Olive 0, 5, 5": [{"Olive": [0, 5, 5]}, {"Olive 0": [5, 5]}],
    "Name,Faces / Green has sides 1, 5, 9": [{"Green has sides": [1, 5, 9]}],
    "Green has sides 1, 5, 9": [{"Green has sides": [1, 5, 9]}],
    '"Red: 4",4,9 / "Blue: 2",2,7': [RED_AND_BLUE],
    f"Die,1,2,3 / {ROWS}": [RED_AND_BLUE, {"Die": [1, 2, 3]} | RED_AND_BLUE],
    f"Plain,1,2,3 / {ROWS}": [RED_AND_BLUE, {"Plain": [1, 2, 3]} | RED_AND_BLUE],
    f"Wurf,Red,Blue / {NUMBERED}": [RED_AND_BLUE, {"Wurf": [1, 2, 3]} | RED_AND_BLUE],
    "1,6,8 / 2,4,9": [{"A": [1, 6, 8], "B": [2, 4, 9]}, {"1": [6, 8], "2": [4, 9]}],
    f"Die,A,B / {NUMBERED}": [
        {"A": [4, 4, 9], "B": [2, 2, 7]},
        {"1": [2, 4], "2": [2, 4], "3": [7, 9]},
    ],
    ",Red,Blue / low,4,2 / mid,4,2 / high,9,7": [RED_AND_BLUE],
    f"{ROWS} / ,6,6,16": [RED_AND_BLUE, RED_AND_BLUE | {"A": [6, 6, 16]}],
    f"{ROWS} / Totals,17,11": [RED_AND_BLUE],
    f"{ROWS} / Max,1,5,5": [RED_AND_BLUE | {"Max": [1, 5, 5]}],
    "Olive: all threes / Red: 4,4,9 / Blue: 2,2,7": [RED_AND_BLUE],
}


@pytest.mark.parametrize("table", TWO_READINGS)
def test_two_readings_are_refused_with_keywords_that_settle_them(table):
    text = table.replace(" / ", "\n")
    with pytest.raises(DiceError) as refusal:
        read_dice(text)
    ways = [line.rpartition("): ")[2] for line in str(refusal.value).splitlines()[1:]]
    offered = [listed(read_dice(text, **eval(f"dict({way})"))) for way in ways]
    assert all(dice in offered for dice in TWO_READINGS[table])


def test_keywords_overrule_the_rules():
    table = "Name,Face 1,Face 2,Total\nRed,4,9,13\nBlue,2,7,9"
    assert listed(read_dice(table, keep=["column 4"], leave_out=["row 3"])) == {"Red": [4, 9, 13]}
    assert listed(read_dice("4,2\n9,7", dice_in="columns")) == {"A": [4, 9], "B": [2, 7]}
    assert listed(read_dice("Red,Blue\n4,2\n9,7", header=False)) == {"A": [2, 4], "B": [7, 9]}


@pytest.mark.parametrize(
    "keywords", [{"dice_in": "row"}, {"leave_out": "row 1"}, {"keep": ["column 9"]}, {"keep": [1]}]
)
def test_a_keyword_that_means_nothing_is_refused(keywords):
    with pytest.raises(DiceError, match=r"must be|Give a list"):
        read_dice("Red,4,4,9", **keywords)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *[
            (f"Normal{faces} / Blue: 2, 2, 7", "Row 1: .* Write out every face")
            for faces in (": 1-6", ": 1–6", ",1-6", " 1-6", ": 1..6", ": d6", ": 4x5, 9x1", ": 4/9")
        ],
        ("Blue: 2, 2, 7 /  / Normal: 1-6", "Row 3: “1-6”"),
        ("Blue: 2, 2, 7 / Olive 0, 5, 5", "Row 2: in “Olive 0”, the 0 could be a face"),
        ("Olive 0, 5, 5", "Row 1: in “Olive 0”"),
        ("Blue: 2, 2, 7 / Olive: O, 5, 5", "Row 2: “O” is not a number"),
        ("Blue: 2 2 7 / Olive: O 5 5", "Row 2: “O” is not a number"),
        ("Blue: 2, 2, 7 / Red: two 3s, four 5s", "Row 2"),
        ("Red 4 4 x / Blue: 2, 2, 7", "Row 1: “x” is not a number"),
        (f"Name,{FACES},Total / Red,4,9,13 / Blue,2,2,7,11", "Row 2: the faces don't agree"),
        ("Name,Face 1,Total / Red,4,9,13", "Column 4 has numbers"),
        (f"Name,Sides,{FACES} / Red,4,4,4,9", "Row 2: the faces don't agree with column 2"),
        ("Red,4,9,13 / Blue,2,2,7,11", "last number could be a face, or the sum"),
        ("Red;Blue / 4,5;2,0", "Row 2: the face “4,5” is not a whole number"),
        (
            "Red;1 000;2 / Blue;2;3",
            "Row 1: “1 000” could be a decimal or a number in the thousands",
        ),
        ("Name Roll 1 Roll 2 / Red 4 9", "Row 1: .* could be a header"),
        ("Red,4,n/a / Blue,2,7 / Total,6,16", "Row 1: “n/a” is not a number"),
        ("Red,4 4,9", "Row 1: “4 4” is several numbers"),
    ],
)
def test_what_is_doubtful_is_refused_with_its_place(text, cause):
    with pytest.raises(DiceError, match=cause):
        read(text)


@given(
    faces=st.lists(st.lists(st.integers(-9, 99), min_size=4, max_size=4), min_size=2, max_size=4),
    separator=st.sampled_from([",", ";", "\t", " | ", ", "]),
    title=st.booleans(),
    sums=st.booleans(),
    totals=st.booleans(),
    turned=st.booleans(),
    margin=st.integers(0, 2),
)
def test_extras_in_any_mix_change_no_die(faces, separator, title, sums, totals, turned, margin):
    dice = dict(zip(["Red", "Blue", "Olive", "Big one"], faces, strict=False))
    rows = [[name, *one] for name, one in dice.items()]
    rows += [["Totals", *map(sum, zip(*faces, strict=True))]] * totals
    table = [["Die", "Side 1", "Side 2", "Side 3", "Side 4", *["Sum"] * sums]]
    table += [[*row, *[sum(row[1:])] * sums] for row in rows]
    table = zip(*table, strict=True) if turned else table
    lines = [separator * margin + separator.join(map(str, row)) for row in table]
    found, read_back = read("\n".join(["Dice night 2026"] * title + lines))
    assert found == {name: sorted(one) for name, one in dice.items()}
    assert [word in read_back for word in ("2026", "Sum", "Totals")] == [title, sums, totals]


WORDS = "Name,Die,Side,Sides,Faces,Face 1,Face 2,#,Total,Totals,Sum!,Max,Notes,Red,Red 2,S1,1-6"


def test_any_table_gives_a_set_or_a_refusal():
    cells = [*WORDS.split(","), "", "", "4 4", "2.5", *"1 1 1 2 2 2 3 3 0 7 2026".split()]
    chooser, sets = random.Random(7), 0
    for _ in range(3000):
        rows = [
            chooser.choices(cells, k=chooser.randint(1, 4)) for _ in range(chooser.randint(1, 4))
        ]
        try:
            text = "\n".join(map(chooser.choice(", ").join, rows))
            way, header = (
                chooser.choice([None, "rows", "columns"]),
                chooser.choice([None, True, False]),
            )
            sets += bool(read_dice(text, dice_in=way, header=header))
        except DiceError as refusal:
            assert str(refusal)
    assert sets > 100


@pytest.mark.parametrize("export", [set_csv, set_xlsx, set_text])
@pytest.mark.parametrize("name", WORDS.split(","))
def test_a_die_named_like_a_heading_survives_export(export, name):
    first = {name: die([1, 2]), "A": die([2, 2]), "B": die([0, 3])}
    last = {"A": die([1, 2]), "B": die([2, 2]), name: die([3, 4])}  # the sum of the others
    for dice in (first, last):
        assert list(read_dice(export(dice)).items()) == list(dice.items())


def test_a_saved_set_of_the_first_version_keeps_its_die_called_totals():
    saved = '"Name","Face 1","Face 2"\n"Red",4,9\n"Totals",2,7'
    assert read(saved)[0] == {"Red": [4, 9], "Totals": [2, 7]}
    summing = saved.replace('"Totals",2,7', '"Blue",2,7\n"Totals",6,16')
    assert read(summing)[0] == {"Red": [4, 9], "Blue": [2, 7], "Totals": [6, 16]}
    assert list(read(summing.replace('"', ""))[0]) == ["Red", "Blue"]  # a spreadsheet added it
