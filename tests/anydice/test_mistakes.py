"""Mistakes, hostile programs, and a seeded fuzz."""

import pickle
import random
import re

import pytest

from benchmarks.limits import PROGRAMS
from dicecore import DiceError, NotationError, TooLargeError, evaluate, limits, run_program
from dicecore.exact import budget
from dicecore.questions.programs.examples import EXAMPLES


@pytest.mark.parametrize(
    ("program", "place", "cause", "repaired"),
    [
        ("3d6\nd8", (1, 1), "put “output” before", "output 3d6\noutput d8"),
        ("output 1\nOutput 2D6", (2, 1), "small letters", "output 1\noutput 2d6"),
        ("OUTPUT 2D6", (1, 1), "small letters", "output 2d6"),
        ("output: 3d6", (1, 7), "no colon", "output 3d6"),
        ("output 4d6dl1", (1, 11), "table-top", "output [highest 3 of 4d6]"),
        ("output d6 named “a b”", (1, 17), "straight", 'output d6 named "a b"'),
        ("output d20 => 15", (1, 12), "written “>=”", "output d20 >= 15"),
        ("output d20 =< 15", (1, 12), "written “<=”", "output d20 <= 15"),
        ("output d20 <> 15", (1, 12), "written “!=”", "output d20 != 15"),
        ("X = 2 output X == 2", (1, 2), "colon", "X: 2 output X = 2"),
        ("output Y == 2", (1, 10), "written “=”", None),
        ("output 9999d999 == 2", (1, 17), "written “=”", None),
        ("D: 2 output D6", (1, 14), "“6” can't stand here", None),
        ("output 4d6kh5", (1, 11), "“kh” can't stand here", None),
        ("loop n over {1..3} {}", (1, 6), r"Next can come a variable in capitals\.", None),
        ("loop N in {1..3} {}", (1, 8), r"Next can come “over”\.", None),
        ("loop N over 1..5 {}", (1, 14), "range .* in braces", None),
        ("Bonus: 2", (1, 1), "“Bonus” .* all in capitals", None),
        ("DMG1: d6", (1, 1), "no digits", None),
        ("function: double x { result: x * 2 }", (1, 30), "variable in capitals", None),
        ('output d6 named "a', (1, 17), "no partner", None),
        ('output d6 named "a\noutput d8 named "b"', (1, 17), "no partner", None),
        ("output d6 // luck", (1, 11), "backslashes", None),
        ("output d6 \\ luck", (1, 11), "two backslashes", None),
        ("output (d6 + 1\noutput 2", (1, 8), "never closed", None),
        ("output [explode d6\noutput 2", (1, 8), "never closed", None),
        ("if 1 { output 2", (1, 6), "never closed", None),
        ("output d6 +", (1, 12), "stops too soon. Next can come a value", None),
        ("output 2d6 1d8", (1, 12), "a sign .*, a new statement .* or “named”", None),
        ("output [2d6] * 2", (1, 8), "round ones", None),
        ("BONUS: 1\noutput d6 + BONSU", (2, 13), "no value", None),
        ("function: f X:num { result: X }", (1, 15), "type", None),
        ("function: f { output 1 }", (1, 15), "can't output", None),
        ("function: f { result: 1 X: 2 }", (1, 15), "never run", None),
        ("output d6 * 1.5", (1, 13), "whole numbers", None),
        ("output [highest 2 from 3d6]", (1, 8), r"or use \[highest … of …\]", None),
        ("X: d6\nif X > 3 { output 1 }", (2, 4), "this is dice", None),
        ("loop N over 3 { output N }", (1, 13), "over a sequence", None),
        ("output {1..d4}", (1, 12), "range must be a number", None),
        ("X: 1\noutput d2@3d6", (2, 8), "can't be a position", None),
        ("function: f N {\n result: N * N\n}\noutput [f 10^60]", (2, 10), "100 digits", None),
        ('set "depth" to 3', (1, 1), "no such setting", None),
        ('set "explode depth" to 0', (1, 1), "1 or more", None),
        ('output legacy "4d6h3"', (1, 8), "“legacy”", None),
    ],
)
def test_a_mistake_has_its_place_its_cause_and_a_repair(program, place, cause, repaired):
    with pytest.raises(NotationError, match=cause) as refusal:
        run_program(program)
    mistake = pickle.loads(pickle.dumps(refusal.value))
    assert str(mistake).startswith("Line {}, column {}: ".format(*place))
    assert mistake.suggestions[:1] == ((repaired,) if repaired else ())


@pytest.mark.parametrize(
    "program",
    [
        "output 1" + " " * limits.MAX_PROGRAM_LENGTH,
        "loop N over {1..501} { output N }",
        "output " + "-" * 30_000 + "1",
        "if 1 {" * 5_000 + "}" * 5_000,
        "output " + "9" * 5_000,
        "output 9^9^9^9^9",
        "output 2^(10^50)",
        "output 10^16",
        "output d(10^30)",
        "output (10^30)d6",
        "output 1@(10^30)d6",
        "output {1, 3}@(10^30)d6",
        "output [highest 10^29 of (10^30)d6]",
        "function: f S:s { result: 1@S } output [f (10^30)d1]",
        "function: f S:s { result: 1@S } output [f (10^30)d6]",
        "function: f S:s { result: 1@S } output [f 999999d(99d6)]",
        "output {1..10^30}",
        "output {1:10^30}",
        "X: 1 loop N over {1..999} { X: X + X }",
        "S: {1} loop N over {1..99} { S: {S, S} }",
        'set "explode depth" to 10^30 output [explode d6]',
        'set "explode depth" to 10^30 output [explode d1]',
        'set "maximum function depth" to 10^9 function: f { result: [f] } output [f]',
        'set "maximum function depth" to 999 function: f { result: %s[f] } output [f]' % ("-" * 90),
        *PROGRAMS.values(),
    ],
    ids=lambda program: program[:60],
)
def test_a_hostile_program_meets_a_limit(program, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORK", limits.MAX_WORK // (100 if len(program) < 999 else 8))
    with pytest.raises(DiceError, match=r"limit|too deeply"):
        run_program(program)


def test_the_largest_program_and_the_most_outputs_are_allowed():
    program = "loop N over {1..500} { output N }\n" + "X: 1 + 2\n" * 7_000
    assert len(run_program(program.ljust(limits.MAX_PROGRAM_LENGTH))) == 500
    assert run_program("output " + "(" * 500 + "1+" * 5_000 + "1" + ")" * 500)[0].distribution[5001]
    with pytest.raises(TooLargeError, match=r"^Line 2: "):
        run_program("output 1\noutput 99999999d6")


def test_mangled_programs_get_an_answer_or_a_message():
    luck = random.Random(0)
    pieces = [
        *'{}[]():,."\\#@^!-d 0\né😀\x00',
        "..",
        "output",
        "result:",
        "X",
        "10^40",
        "d{}",
        "if",
    ]
    verdicts = set()
    for _ in range(1500):
        words = re.findall(r"\w+|\s+|.", luck.choice(list(EXAMPLES.values())).replace("30", "3"))
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(words))
            words[at : at + luck.randint(0, 2)] = [luck.choice([*pieces, "", luck.choice(words)])]
        try:
            with budget.request(), budget.at_most(5e7):
                run_program(program := "".join(words))
            verdicts.add("ran")
        except NotationError as mistake:
            assert 0 <= mistake.span[0] <= mistake.span[1] <= len(program)
            assert all(map(run_program, mistake.suggestions))
            verdicts.add("mistake")
        except TooLargeError:
            pass
    assert verdicts == {"ran", "mistake"}


def test_every_repair_runs_and_gives_what_the_program_gave_before_its_slips():
    slips = [(">=", "=>"), (">=", "≥"), (" = ", " == "), ("&", "&&"), ("output", "Output")]
    slips += [("output ", "output: "), ("HITS:", "HITS ="), ("d6", "D6"), ("if", "If")]
    slips += [("[highest 3 of 4d6]", "4d6kh3"), ('"Red"', "“Red”")]
    damage = [(one, "") for one in ("{", "}", "]", '"', ":", "+ ", "output ", "ROLL", "result")]
    luck, repaired = random.Random(1), 0
    for _ in range(400):
        good = luck.choice(list(EXAMPLES.values())).replace("30", "2").replace("22", "10")
        program, edits = good, luck.sample([one for one in slips + damage if one[0] in good], 2)
        for old, new in edits:
            if places := [m.start() for m in re.finditer(re.escape(old) + r'(?!["\w]*")', program)]:
                at = luck.choice(places)
                program = program[:at] + new + program[at + len(old) :]
        try:
            run_program(program)
        except NotationError as mistake:
            assert not re.search(r"\b(?:COLON|OPEN|CLOSE|NUMBER|NAME|WORD)\b", mistake.reason)
            for repair in mistake.suggestions:
                rolls = [one.distribution for one in run_program(repair)]
                if all(edit in slips for edit in edits):
                    assert rolls == [one.distribution for one in run_program(good)]
                repaired += 1
    assert repaired > 50


def test_where_a_roll_is_wanted_a_repair_has_one_output():
    for program, repairs in [("output d6 == 2", 1), ("output d6 == 2 output 3", 0)]:
        with pytest.raises(NotationError) as refusal:
            evaluate(program)
        assert len(refusal.value.suggestions) == repairs
