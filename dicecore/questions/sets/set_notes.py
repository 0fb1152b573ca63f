"""One line on what is surprising about each famous set, with its figures computed."""

from functools import cache
from itertools import combinations, permutations

from dicecore.display.numbers import amount
from dicecore.exact.arithmetic import add, repeat
from dicecore.exact.distribution import die
from dicecore.sets.catalogue import CATALOGUE, dice_set
from dicecore.sets.tournament import Tournament, joint_coverage, links_of
from dicecore.words import joined


def reversed_arrows(once: Tournament, twice: Tournament) -> list[tuple[str, str]]:
    """(winner, loser) with one roll, where two rolls turn that round."""
    return [
        (a, b) for a, b in permutations(once.names, 2) if once.beats(a, b) and twice.beats(b, a)
    ]


@cache
def credit_and_surprise(id: str) -> str:
    return f"From {CATALOGUE[id].credit}. {_surprise(id)}"


def _surprise(id: str) -> str:
    dice = dice_set(id)
    once, twice, names = Tournament(dice), Tournament(dice, rolls=2), list(dice)
    weakest = min(once.odds(a, b).win for a, b in links_of(names))
    match id:
        case "efron":
            return f"Whichever die you take, the one before it wins {weakest} of the time."
        case "grime":
            covered, pairs = joint_coverage([once, twice], 2)
            return (
                f"Choosing one roll or two, you can beat {covered} of the {pairs} pairs of rivals."
            )
        case "oskar" | "nineteen":
            rivals, groups = (2, "pairs") if id == "oskar" else (3, "triples")
            covered, choices = once.coverage(rivals)
            return f"For {covered} of the {choices} {groups} of rivals, another die beats them all."
        case "miwin" | "magic":
            means = joined(sorted({amount(one.mean) for one in dice.values()}), "or")
            return f"Every die averages {means}, yet each beats the next, winning {weakest}."
        case "rowett":
            turned = len(reversed_arrows(once, twice))
            return f"Roll each die twice, and {turned} of the {len(dice)} arrows turn round."
        case "go_first":
            groups_at_table = [g for n in range(2, len(dice) + 1) for g in combinations(names, n)]
            fair = sum(
                all(chance * len(group) == 1 for chance in once.table_odds(group).values())
                for group in groups_at_table
            )
            return f"{fair} of the {len(groups_at_table)} groups of players are fair, with no ties."
    sums, ordinary = add(*dice.values()), repeat(die(range(1, 7)), 2)
    same = sum(sums.get(total) == chance for total, chance in ordinary.items())
    return f"Added together, they match ordinary 2d6 on {same} of its {len(ordinary)} totals."
