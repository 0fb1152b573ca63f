"""Reading costs no budget, is done once, and leaves a page's thread when the text is long."""

import pytest

from dicecore import evaluate, limits, other_readings, read_dice, run_program
from dicecore.errors import NotationError, ProgramError
from dicecore.exact import budget
from dicecore.rolls import checked_trees
from dicecore.rolls.readings import candidates
from dicecore.sets.files.choices import Choices
from dicecore.sets.files.reading import judged, read_table


def test_a_roll_is_parsed_once_in_each_dialect(monkeypatch):
    dialects, parse = [], checked_trees.parse
    monkeypatch.setattr(
        checked_trees, "parse", lambda plain, one: dialects.append(one.id) or parse(plain, one)
    )
    for ask in (lambda text: candidates(text, None), evaluate, other_readings):
        ask("4d6kh3 + 70123")
    assert len(dialects) == len(set(dialects)) == 5


def test_a_kept_refusal_is_not_changed_by_whoever_caught_it():
    with pytest.raises(NotationError) as first:
        evaluate("4d6kh5")
    first.value.suggestions = ()
    with pytest.raises(NotationError) as second:
        evaluate("4d6kh5")
    assert second.value.suggestions == ("5d6kh5",)


def test_parsing_is_not_charged():
    with budget.request() as account:
        candidates("/r 4d6kh3 + 70124", None)
        read_table("A: 1, 2, 3\nB: 2, 2, 2")
    assert account.spent == 0


LARGE_SET = "\n".join(f"die{i}: " + ", ".join(["12"] * 100) for i in range(30))


@pytest.mark.parametrize(
    "read",
    [
        lambda: candidates("/r d6" + "+1" * 1_000, None),
        lambda: run_program("X: 1\n" * 2_000 + "output X"),
        lambda: read_dice(LARGE_SET),
        lambda table=read_table(LARGE_SET): judged(table, Choices()),  # noqa: B008
    ],
)
def test_a_long_text_ends_a_trial_and_is_read_outside_one(read):
    with pytest.raises(budget.Unfinished), budget.request(trial=limits.MAX_WORK):
        read()
    assert read()


def test_a_program_is_not_parsed_again_for_slips_without_end():
    with pytest.raises(ProgramError) as few:
        run_program("Output d6\n" * 3)
    with pytest.raises(ProgramError) as many:
        run_program("Output d6\n" * 400)
    assert few.value.suggestions and not many.value.suggestions
