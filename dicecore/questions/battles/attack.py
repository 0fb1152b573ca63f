"""Should I attack? How one battle ends."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from dicecore import limits
from dicecore.display import numbers
from dicecore.display.numbers import amount_of, how_often, percent
from dicecore.display.parts import Answer, Chart, Decimals, Fractions, Sheet, Table, WideOnly
from dicecore.errors import OverBudgetError
from dicecore.exact import budget, digits
from dicecore.questions.battles.risk_battle import (
    ACCURACY,
    conquest_shares,
    stop_loss_rule,
    who_counts,
)
from dicecore.risk.battles import Attack, Battle, fought
from dicecore.risk.rules import CLASSIC
from dicecore.risk.survivors import survivors
from dicecore.words import counted

_MOST_ROWS = 100
_MOST_WITH_FRACTIONS = 24  # armies in all; larger battles have fractions too long to read


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    survivors: Chart
    endings: Table


def _may_be_exact(attack: Attack) -> bool:
    return max(attack.attackers, attack.defenders) <= limits.MAX_EXACT_ARMIES


def _fought(attack: Attack, exact_work: float) -> Battle:
    """In fractions if that takes at most so much work, and else in floats."""
    if exact_work and _may_be_exact(attack):
        with suppress(OverBudgetError), budget.at_most(exact_work):
            return fought(attack, exact=True)
    return fought(attack)


def view(attack: Attack) -> View:
    attackers, defenders = attack.attackers, attack.defenders
    short = attackers + defenders <= _MOST_WITH_FRACTIONS
    battle = _fought(attack, limits.FRACTIONS_WORK if short else 0)
    verdict = next(
        words
        for least, words in (
            (0.8, "Attack"),
            (0.55, "Favoured"),
            (0.45, "A toss-up"),
            (0, "Unlikely"),
        )
        if battle.conquer >= least
    )
    headline = (
        f"{verdict}: {counted(attackers, 'attacker')} will conquer "
        f"{counted(defenders, 'defender')} {how_often(battle.conquer)}."
    )
    details = [*stop_loss_rule(attack), who_counts(attackers)]
    if battle.conquer > 1e-9:
        left = (
            sum(a * chance for (a, d), chance in battle.endings.items() if not d) / battle.conquer
        )
        details.append(f"If you win, you have {amount_of(left, 'attacker')} left on average.")
    return View(
        Answer(headline, details, shares=conquest_shares(battle.conquer)),
        survivors(battle.endings),
        _endings(attack, battle),
    )


def _ending(attackers: int, defenders: int) -> str:
    return "Conquer" if not defenders else "Withdraw" if attackers else "Lose"


def _endings(attack: Attack, battle: Battle) -> Table:
    likeliest = set(sorted(battle.endings, key=battle.endings.__getitem__)[-_MOST_ROWS:])
    exact = isinstance(battle.conquer, Fraction)
    exact = exact and all(len(str(chance)) <= 32 for chance in battle.endings.values())
    rows: list[list[str | int]] = [
        [_ending(*end), *end, percent(chance), *([numbers.fraction(chance)] if exact else [])]
        for end, chance in battle.endings.items()
        if end in likeliest
    ]
    note = numbers.ROUNDED if isinstance(battle.conquer, Fraction) else ACCURACY
    if len(likeliest) < len(battle.endings):
        note = f"The {_MOST_ROWS} likeliest; the download has the rest. {note}"
    if numbers.is_readable(battle.conquer):
        note = f"In all, you conquer with a chance of exactly {battle.conquer}. {note}"
    if isinstance(battle.conquer, Fraction) or (_may_be_exact(attack) and attack.rules == CLASSIC):
        note += " The download has exact fractions."
    elif _may_be_exact(attack):
        note += " The download has exact fractions if they fit the limit of time."
    columns = [
        "Result",
        "Attackers left",
        "Defenders left",
        "Chance",
        *[WideOnly("Fraction")] * exact,
    ]
    return Table(
        f"Every ending of {attack.attackers:,} against {attack.defenders:,}", columns, rows, note
    )


def endings_sheet(attack: Attack) -> Sheet:
    battle = _fought(attack, 0.8 * limits.MAX_WORK)  # the rest is for floats, or for writing
    exact = isinstance(battle.conquer, Fraction)
    rows: list[list[str | int]] = []
    for end, chance in battle.endings.items():
        if isinstance(chance, Fraction):
            rows.append([_ending(*end), *end, *digits.both_ways(chance, is_chance=True)])
        else:
            rows.append([_ending(*end), *end, digits.significant_float(chance), ""])
    columns = [
        "Result",
        "Attackers left (without the one at home)",
        "Defenders left",
        Decimals("Chance (rounded)"),
    ]
    if exact:
        return Sheet([*columns, Fractions("Exact fraction")], rows)
    reason = f"past the limit of {limits.MAX_EXACT_ARMIES} armies a side"
    if _may_be_exact(attack):
        reason = "under these rules they would pass the limit of time"
    tiny = "; endings under 1e-300 may be missing" * (min(battle.endings.values()) < 1e-300)
    return Sheet([*columns, f"No exact fractions: {reason}{tiny}"], rows)
