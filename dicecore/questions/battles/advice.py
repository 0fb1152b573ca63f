"""How many dice a defender who chooses should roll, for each roll of the attacker's."""

from dicecore.display.parts import Table
from dicecore.questions.description.page import Work
from dicecore.questions.description.parts import Listing, Parts
from dicecore.questions.description.places import HERE
from dicecore.risk.battles import Attack
from dicecore.risk.choosing import ChoosingChain
from dicecore.words import counted

_MOST_ROWS = 300


def table(attack: Attack, dice: int = 0) -> Table:
    """The attacker rolls so many `dice`, or else all that they may."""
    chain = attack.chain()
    assert isinstance(chain, ChoosingChain)
    dice = dice or min(attack.fighting, attack.rules.max_attack_dice)
    choice = chain.choice(attack.fighting, attack.defenders, dice)
    title = (
        f"The defender's best number of dice, at {attack.attackers:,} against {attack.defenders:,}"
    )
    note = (
        f"The attacker rolls {counted(dice, 'die', 'dice')}. The best choice can change as the "
        "armies shrink; battle odds allow for that."
    )
    if len(next(iter(choice))) == 2 and len(choice) <= 36:
        firsts, seconds = (sorted({top[i] for top in choice}, reverse=True) for i in (0, 1))
        grid: list[list[str | int]] = [
            [a, *(choice.get((a, b), "") for b in seconds)] for a in firsts
        ]
        legend = (
            "Find the attacker's highest die on the left, and the second highest along the top."
        )
        return Table(title, ["Highest", *(f"and {b}" for b in seconds)], grid, f"{legend} {note}")
    tops = sorted(choice, reverse=True)
    if len(tops) > _MOST_ROWS:
        note = f"The {_MOST_ROWS} highest of {len(tops):,} rolls. {note}"
    rows: list[list[str | int]] = [["-".join(map(str, t)), choice[t]] for t in tops[:_MOST_ROWS]]
    theirs = "The attacker's " + ("top dice" if len(tops[0]) > 1 else "highest die")
    return Table(title, [theirs, "Dice to defend with"], rows, note)


def if_there_is_a_choice(attack: Attack, work: Work, dice: int = 0) -> Parts:
    if attack.rules.defender_chooses:
        yield HERE, Listing(work(table, attack, dice))
