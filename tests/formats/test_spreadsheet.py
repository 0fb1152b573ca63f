import csv
import io
import re
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from dicecore.formats.spreadsheet import csv_bytes, xlsx_bytes
from dicecore.questions.battles import risk_round
from dicecore.questions.programs import loops, output_matchups, output_totals
from dicecore.questions.programs.program_page import Along, Program, Totals
from dicecore.questions.rolls import distributions
from dicecore.questions.sets import tournament
from tests.asking import asked
from tests.visiting import files_to_save, visit


def as_csv(sheet):
    return list(csv.reader(io.StringIO(csv_bytes(sheet).decode("utf-8-sig"))))


def as_xlsx(sheet):
    return list(load_workbook(io.BytesIO(xlsx_bytes(sheet))).active.iter_rows())


def test_a_csv_gives_a_fraction_only_as_numerator_and_denominator():
    head, first, *_ = as_csv(distributions.totals_sheet(asked("distributions?roll=d6")))
    assert (head[5:], first[5:]) == (["Numerator", "Denominator"], ["1", "6"])
    assert as_csv(risk_round.view(asked("risk_round")).losses)[1][2:] == ["2890", "7776"]


def test_a_numerator_says_what_it_is_of_and_that_it_is_cut_off():
    head, *_ = as_csv(distributions.totals_sheet(asked("distributions?roll=d6!&mode=at_least")))
    assert head[5] == "Numerator (at least; explosions cut off)"


def test_each_of_several_fractions_gets_its_own_two_columns():
    head, first, *_ = as_csv(tournament.pairs_sheet(asked("tournament?set=miwin")))
    row = dict(zip(head, first, strict=True))
    found = [
        Fraction(int(row[f"{result} numerator"]), int(row[f"{result} denominator"]))
        for result in ("Wins", "Ties", "Loses")
    ]
    assert found == [Fraction(n, 36) for n in (17, 3, 16)]


@pytest.mark.parametrize(
    "link",
    [
        "distributions?roll=d6&bands=Low:..2",
        "distributions?recipe=pbta",
        "matchup?a=d6&b=d4",
        "matchup?a=(n)d6&b=d4&value=n:1..2",
        "program?view=contest",
        "program?code=loop+N+over+{1..4}+{output+Nd4}&view=loop",
        "risk_round",
        "risk_battle?attackers=2&defenders=1",
        "risk_battle?ask=follow&tally=1-1,roll&seed=a",
        "tournament",
        "picker",
        "play?pick=Red&seed=a&played=20",
        "designer?task=guarantee",
    ],
)
def test_no_csv_has_a_cell_that_a_spreadsheet_would_take_for_a_date(link):
    offered = files_to_save(visit(link))
    files = [make().decode("utf-8-sig") for file, make in offered.items() if file.endswith("csv")]
    cells = [cell for file in files for row in csv.reader(io.StringIO(file)) for cell in row]
    assert cells and not [cell for cell in cells if re.fullmatch(r"\d+[-/]\d+", cell)]


def test_a_workbook_holds_fractions_and_names_as_text_and_the_rest_as_numbers():
    _, first, *_ = as_xlsx(distributions.totals_sheet(asked("distributions?roll=d4%23=1%2B%012")))
    assert [cell.value for cell in first] == ["=1+ 2", 1, 0.25, 1, 0.25, "1/4", 1, 4]
    assert [cell.data_type for cell in first] == list("snnnnsnn")


def test_what_a_cell_would_round_stays_text():
    _, exactly, *_ = as_xlsx(
        distributions.target_sheet(asked("distributions?roll=900d6&target=900"))
    )
    chance, _, numerator, denominator = (cell.value for cell in exactly[3:])
    assert (chance[-5:], numerator, denominator) == ("e-701", 1, str(6**900))


def test_a_download_gives_long_names_whole():
    names = [f"{'very ' * 12}{n} {'long ' * 12}name" for n in (1, 2)]
    pattern = names[0].replace("1", "[N]")
    program = Program(f'loop N over {{1..2}} {{ output dN named "{pattern}" }}')
    for sheet in (
        output_totals.sheet(program, "exactly"),
        output_totals.view(program, Totals("exactly", None, 0)).summary,
        loops.sheet(program, Along("exactly", None, "N")),
        distributions.totals_sheet(asked(f"distributions?roll=1%23{names[0]}&roll=2%23{names[1]}")),
    ):
        assert sorted({row[0] for row in as_csv(sheet)[1:]}) == names
    assert as_xlsx(output_matchups.duel_sheet(program, (1, 0)))[1][0].value == f"{names[1]} wins"
