"""Good rolls with one slip each: whatever is offered in their place must evaluate."""

import random
from contextlib import suppress

import pytest

from dicecore import NotationError, TooLargeError, evaluate
from dicecore.exact import budget
from dicecore.rolls.readings import candidates
from dicecore.rolls.syntax.names import free_names

GOOD = [
    *"4d6kh3+2 2d20kl1 4d6d1 2d6ro<=2 3d6!>=5 5d6cs>=5 {2d6,d8}kh1 {2d8+d6}kh2 2d{1,1,2}".split(),
    *"(d4)d6 2*(d6+1) max(d8,2d4) 2,2,4,9 d20r1+5 3d(2d4kh1) 8d6/2 [[2d6+3]] 4dF".split(),
    "d20+5 >= 15",
    "d6 != 3",
    "6 <= 2d6 <= 8",
    "2d6 in {7,11}",
    "2d6 in 6..8",
    "let r = 2d6; r = 7 or r = 11",
    "if d20 > 10 then 2d6 else 0",
    "let p = 3d6; count(p >= 5) + highest(p, 2)",
    "d8+2d6 keep highest",
    "/r 2d6[fire] + 3 # sword",
    "roll20: floor(3d6/2)",
    "!r 4d6ro1",
]
SLIPS = [*"()[]{},;+-*/<>=!x0d1 ", "  ", "kh", "cs", "r", "-L", "..", " or 3", "&&", " d1"]


def with_a_slip(text, chooser):
    at = chooser.randrange(len(text) + 1)
    swapped = text[at : at + 2][::-1]
    new, length = chooser.choice(
        [("", 1), (swapped, 2), *((chooser.choice(SLIPS), n) for n in (0, 1))]
    )
    return text[:at] + new + text[at + length :]


@pytest.mark.parametrize("seed", range(3))
def test_every_button_evaluates(seed):
    chooser, buttons = random.Random(seed), set()
    for text in GOOD * 30:
        with suppress(TooLargeError, budget.Unfinished), budget.request(trial=20_000_000):
            try:
                evaluate(with_a_slip(text, chooser))
            except NotationError as refusal:
                assert 0 <= refusal.position <= len(refusal.text)
                buttons.update(refusal.suggestions)
    assert len(buttons) > 20
    for button in sorted(buttons):
        names = free_names(candidates(button, None)[0].root)  # a page asks for their values
        assert evaluate(button, values=dict.fromkeys(names, 1)), button
