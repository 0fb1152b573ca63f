"""The Program page: its links, its repairs, and its contests."""

import csv
import random
from itertools import permutations
from urllib.parse import urlencode

import pytest

from dicecore import compare, die, evaluate
from dicecore.exact import budget
from dicecore.exact.round_robin import round_robin
from dicecore.formats.spreadsheet import csv_bytes
from dicecore.questions.programs import loops, output_matchups, output_totals, program_page
from dicecore.questions.programs.examples import EXAMPLES
from dicecore.questions.programs.program_fields import program_link
from tests.visiting import field, press, text_of, visit


def page_of(code, **keys):
    return visit("program?" + urlencode({"code": code, **keys}))


@pytest.mark.parametrize("code", [*EXAMPLES.values(), 'output 1 named "é😀 +%&"\n' * 400])
def test_a_link_holds_the_whole_program(code):
    link = {key: values for key, values in program_link(code).items() if values}
    assert program_page.read(link).question.code == code
    assert len(urlencode(link, doseq=True)) < 520
    assert program_page.outline(program_page.Program(code)).labels


def test_a_repair_and_a_table_top_reading_are_offered():
    app = page_of("4d6kh3\n2d6+6")
    (link,) = app.get("page_link")
    assert link.proto.query_string == urlencode({"roll": ["4d6kh3", "2d6+6"]}, doseq=True)
    app = press(page_of("3d6\nd20"), "Put output before each roll")
    assert field(app, "code").value == "output 3d6\noutput d20" and "10.5" in text_of(app)


def test_rolls_with_no_result_are_told_wherever_a_program_stands():
    code = "function: f N:n { if N > 2 { result: N } } output [f d6]"
    assert "no result for 33.33% (1/3) of the rolls." in text_of(page_of(code))
    assert "33.33% (1/3)" in text_of(visit("matchup?" + urlencode({"a": code, "b": "d6"})))
    many = text_of(page_of(code + " output d6 loop N over {7..13} { output [f dN] }"))
    assert "(2/7) of the rolls of “output 3”" in many and "15.38% (2/13)" in many
    assert "of “output 2”" not in many


def test_a_program_in_a_roll_field_offers_to_open_here():
    # In a roll's link, a space between two values was a + when it was typed.
    (link,) = visit("matchup?a=output+d6+1+output+[count+1+in+d8]").get("page_link")
    assert link.proto.query_string == urlencode({"code": "output d6+1 output [count 1 in d8]"})


def test_names_stay_text_and_downloads_are_exact():
    code = 'loop N over {2, 3} { output -dN named "=<b>[N]" }'
    assert "<b>" not in "".join(one.proto.body for one in page_of(code).get("html"))
    program = program_page.Program(code)

    def rows(sheet):
        return list(csv.reader(csv_bytes(sheet).decode("utf-8-sig").splitlines()))[1:]

    name, *_, ways, total = rows(output_totals.sheet(program, "exactly"))[-1]
    assert (name, ways, total) == ("'=<b>3", "1", "3")
    means = rows(loops.sheet(program, program_page.Along("at_least", None, "N")))
    assert [row[3:] for row in means] == [["-3", "2"], ["-2", "1"]]


def test_only_wins_on_a_cycle_are_marked_and_the_picker_finds_the_counter():
    program = program_page.Program(
        EXAMPLES["Dice that go round in a circle"] + 'output 0 named "Dud"'
    )
    league = output_matchups.league(program)
    assert "In Red → Green → Blue → Red, each beats the next" in league.verdict
    assert set(league.heatmap.cornered) == {(0, 1), (1, 2), (2, 0)}
    assert output_matchups.pick(program, ("Green", "Dud"))[0].headline.startswith("Take Red")


def test_who_beats_whom_is_exact_where_floats_cannot_tell():
    luck = random.Random(0)
    rolls = [die(luck.choices(range(6), k=4)) for _ in range(20)]
    rolls += [die({0: 10**30, 1: 10**30 + more}) for more in (0, 1)] + [evaluate("d2-1")]
    wins, beats = round_robin(rolls)
    for (i, a), (j, b) in permutations(enumerate(rolls), 2):
        odds = compare(a, b)
        assert (beats[i, j], wins[i, j]) == (odds.favoured, pytest.approx(odds.win))


def test_a_choice_among_outputs_is_a_new_widget_once_they_are_renamed():
    app = page_of("loop N over {1..9} { output N }")
    before = field(app, "from").key
    field(app, "code").set_value('loop N over {1..9} { output N named "n[N]" }').run()
    assert field(app, "from").key != before and field(app, "from").options[0] == "n1 to n6"


def test_an_example_opens_on_the_view_that_makes_its_point():
    app = visit("program")
    app.session_state["worked"] = True
    assert "each beats the next" in text_of(press(app.run(), "Dice that go round in a circle"))


@pytest.mark.parametrize(
    "view", [lambda program, _: program_page.outline(program), loops.view, loops.sheet]
)
def test_a_view_is_charged_for_one_run_of_its_program(view):
    program = program_page.Program(
        "loop N over {1, 2} { loop X over {1..30000} { Y: X * N } output N }"
    )
    with budget.request() as run:
        program_page.ran(program)
    with budget.request() as viewed:
        view(program, program_page.Along("at_least", None, "N"))
    assert viewed.spent == pytest.approx(run.spent, rel=0.1)


def test_the_chosen_pair_stays_through_an_edit():
    app = visit("program?code=output+d4+output+d6+output+d8&view=contest&a=3&b=2")
    field(app, "code").input("output d4 output d6 output d10").run()
    assert "output 3 beats output 2, winning 65%" in text_of(app)
