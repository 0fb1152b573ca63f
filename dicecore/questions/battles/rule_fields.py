"""Fields for the rules of Risk, shared by the round and battle pages."""

import re
from dataclasses import fields
from typing import Any

from dicecore import limits
from dicecore.questions.battles.die_sizes import DieSizes, read_sizes
from dicecore.questions.description.parts import (
    Parts,
    fields_of,
)
from dicecore.questions.description.places import (
    UNDER_SIDE,
    Box,
)
from dicecore.questions.forms.fields import Link, only
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.risk.rules import CLASSIC, PRESETS, RiskRules, risk_rules

HOUSE_KEYS = tuple(field.name for field in fields(RiskRules))
RULE_KEYS = ("rules", *HOUSE_KEYS)
_TITLES = {
    "classic": "Classic",
    "capital": "Capital: three defence dice",
    "zombies": "Zombies: humans attack, and win ties",
    "dutch": "Dutch: defender picks dice last",
    "house": "House rules",
}


def read_rules(reader: Reader) -> RiskRules:
    given = [key for key in HOUSE_KEYS if key in reader.link]
    default = "house" if given else "classic"
    preset = reader.choice("rules", "Rules", _TITLES, default, menu=True, resets=HOUSE_KEYS)
    if preset != "house":
        if given:
            reader.refuse(
                "rules",
                f"The link sets {given[0]}, which needs House rules. Choose the rules again.",
            )
        if preset == "zombies":
            reader.remark("rules", "For humans attacking zombies, who lose the ties.")
        return risk_rules(preset)
    chosen = _side(reader, "attack", "Attacker", 3) | _side(reader, "defend", "Defender", 2)
    winners = {"defender": "Defender", "attacker": "Attacker"}
    chosen["ties"] = reader.choice("ties", "Who wins ties", winners, "defender")
    chosen["defender_chooses"] = reader.switch(
        "defender_chooses", "The defender picks dice after seeing the attack"
    )
    with reader.checking("defender_chooses"):  # the last field: this is about them all
        return RiskRules(**chosen)
    return CLASSIC


def rule_keys(link: Link) -> Link:
    """The rules in this link, to carry to another page."""
    return only(link, RULE_KEYS)


def rules_in_a_name(rules: RiskRules) -> str:
    """For a file: a preset's id, or each house rule that differs from the classic game."""
    if preset := next((id for id, known in PRESETS.items() if known == rules), None):
        return preset
    changed = (
        f"{key} {getattr(rules, key)}".lower()
        for key in HOUSE_KEYS
        if getattr(rules, key) != getattr(CLASSIC, key)
    )
    return "-".join(
        ["house", *re.findall("[0-9]+|[a-z]+", " ".join(changed).replace("-", "minus "))]
    )


def _side(reader: Reader, side: str, who: str, dice: int) -> dict[str, Any]:
    sides, most, bonus = f"{side}_sides", f"max_{side}_dice", f"{side}_bonus"
    typed = reader.text(sides, f"{who}'s die size, or dice such as d8, 2d6", "6")
    given = DieSizes()
    with reader.checking(sides):
        given = read_sizes(typed)
    limit = reader.whole(most, f"{who}'s most dice", given.most_dice(dice), 1, limits.MAX_RISK_DICE)
    if not {sides, most} & reader.problems.keys():
        with reader.checking(sides):
            given.check_against(limit)
            reader.remark(sides, given.read_back(limit))
    reach = limits.MAX_RISK_BONUS
    return {
        sides: DieSizes().sizes if {sides, most} & reader.problems.keys() else given.sizes,
        most: limit,
        bonus: reader.whole(bonus, f"{who}'s bonus on the highest die", 0, -reach, reach),
    }


def rule_parts(form: Reading[object]) -> Parts:
    yield UNDER_SIDE, fields_of(form, "rules")
    if house := [name for name in form.fields if name in HOUSE_KEYS]:
        yield Box("house-rules", UNDER_SIDE, border=True), fields_of(form, *house)
