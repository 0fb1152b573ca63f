"""A battle in progress: the odds now, what can happen next, and at the end how lucky it was."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from dicecore.charts.colours import BLUE, ORANGE
from dicecore.display.numbers import Chance, how_often, percent
from dicecore.display.parts import Answer, Chart, Seat, Table
from dicecore.errors import DiceError, TooLargeError
from dicecore.questions.battles.risk_battle import ACCURACY, Moves, Question, stop_loss_rule
from dicecore.questions.forms.reader import FieldError
from dicecore.questions.rolls.sweeps.charts import sweep_chart
from dicecore.risk.battles import Attack
from dicecore.risk.following import REST, ROLL, Armies, Fight, Round, luck_of
from dicecore.risk.rounds import Losses
from dicecore.words import counted, ordinal

_MOST_ROWS = 200


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    buttons: Sequence[Moves]
    dice: Sequence[Seat]  # of the last round, if we rolled it
    chart: Chart
    rounds: Table
    now: Attack | None  # until it is over


def view(question: Question) -> View:
    attack = question.attack
    fight = Fight(attack, question.seed)
    try:
        fight.play(question.moves)
    except TooLargeError:
        raise
    except DiceError as error:
        raise FieldError("undo", error) from None
    states = [(attack.attackers, attack.defenders), *(one.left for one in fight.rounds)]
    chances = [_chance(fight, left) for left in states]
    stride = -(-len(states) // _MOST_ROWS)
    turns = dict.fromkeys([*range(0, len(states), stride), len(states) - 1])
    line = {n: (float(chances[n]), percent(chances[n])) for n in turns}
    chart = sweep_chart(
        "Your chance, round by round",
        {"Conquer": line},
        "Round",
        "Chance",
        as_chances=True,
        span=(-0.03, 1.03),
    )
    rows: list[list[str | int]] = [
        [n, _happened(one), f"{one.left[0]:,} v {one.left[1]:,}", percent(chances[n])]
        for n, one in enumerate(fight.rounds, 1)
    ]
    note = f"The last {_MOST_ROWS} rounds. " * (len(rows) > _MOST_ROWS) + ACCURACY
    table = Table(
        "The rounds, latest first",
        ["Round", "What happened", "Left", "Your chance"],
        rows[::-1][:_MOST_ROWS],
        note,
    )
    now = replace(attack, attackers=fight.left[0], defenders=fight.left[1])
    answer = _ending(fight, chances[0]) if fight.is_over else _standing(fight, chances)
    return View(
        replace(answer, steady=True),
        _buttons(fight),
        _seats(fight.rounds[-1]) if fight.rounds else (),
        chart,
        table,
        None if fight.is_over else now,
    )


def _chance(fight: Fight, left: Armies) -> Chance:
    settled = not left[1] or left[0] <= fight.attack.stop_at
    return Fraction(not left[1]) if settled else fight.conquest(left)


def _standing(fight: Fight, chances: Sequence[Chance]) -> Answer:
    (attackers, defenders), (ours, theirs) = fight.left, fight.most_dice
    before = f"It was {percent(chances[-2])}." if fight.rounds else "Tap what happens."
    up_to = "up to " * (fight.attack.rules.defender_chooses and theirs > 1)
    return Answer(
        f"{attackers:,} against {defenders:,}: you conquer {how_often(chances[-1])}.",
        [
            f"{before} You roll {ours}, they roll {up_to}{theirs}.",
            *stop_loss_rule(fight.attack),
        ],
    )


def _ending(fight: Fight, at_first: Chance) -> Answer:
    attackers, defenders = fight.left
    result = f"You conquered, with {counted(attackers, 'attacker')} left."
    if defenders:
        yours = f"You withdraw with {attackers:,}" if attackers else "You lost"
        result = f"{yours}, and they have {counted(defenders, 'defender')} left."
    worse, better = luck_of(fight.attack, fight.left)
    place = min(99, max(1, round(50 * (1 + worse - better))))
    verdict = "Lucky" if place >= 65 else "Unlucky" if place <= 35 else "About average"
    return Answer(
        f"{result} {verdict}: the {ordinal(place)} percentile.",
        [
            f"At the start, your chance was {percent(at_first)}.",
            _among_other_endings(worse, better),
        ],
    )


def _among_other_endings(worse: float, better: float) -> str:
    if not worse and not better:
        return "It could not have ended any other way."
    if not better:
        return f"It couldn't have gone better: {percent(worse)} of such battles end worse."
    if not worse:
        return f"It couldn't have gone worse: {percent(better)} of such battles end better."
    return (
        f"Of battles like this, {percent(worse)} end worse for you and "
        f"{percent(better)} end better. The rest end just as yours did."
    )


def _told(losses: Losses) -> str:
    ours, theirs = losses
    if ours == theirs:
        return "One each" if ours == 1 else f"{ours} each"
    if ours and theirs:
        return f"I lost {ours}, they lost {theirs}"
    return f"I lost {ours}" if ours else f"They lost {theirs}"


def _happened(one: Round) -> str:
    dice = " v ".join("-".join(map(str, side)) for side in one.dice)
    return f"{_told(one.losses)} ({dice})" if dice else _told(one.losses)


def _buttons(fight: Fight) -> list[Moves]:
    """Every button of the first round keeps its place to the end, usable or not."""
    at_first = min(fight.most_dice_at((fight.attack.attackers, fight.attack.defenders)))
    most = 0 if fight.is_over else min(fight.most_dice)
    rows = []
    for pairs in range(at_first, 0, -1):
        told = {_told((n, pairs - n)): f"{n}-{pairs - n}" for n in range(pairs, -1, -1)}
        is_usual = pairs == most or (pairs < most and fight.attack.rules.defender_chooses)
        row = Moves(
            key="tally",
            kind=f"losses-{pairs}",
            options=told if pairs <= most else dict.fromkeys(told),
            primary=told if is_usual else (),
            note="Those two are for when either side rolls just one die." * (pairs == 1 < at_first),
        )
        rows.append(row)
    rolls = {"Roll it for us": ROLL, "Roll to the end": REST}
    return [
        *rows,
        Moves(key="tally", kind="rolls", options=rolls if most else dict.fromkeys(rolls)),
    ]


def _seats(last: Round) -> list[Seat]:
    sides = zip(("You", "They"), last.losses, (BLUE, ORANGE), last.dice, strict=False)
    return [
        Seat(who, f"lost {lost} in the last round", colour, faces)
        for who, lost, colour, faces in sides
    ]
