"""Read the Risk battle page's link. Each question calls for its own fields."""

import re
import secrets
from dataclasses import dataclass, replace

from dicecore import limits
from dicecore.charts.colours import BLUE, ORANGE
from dicecore.display.numbers import Chance
from dicecore.display.parts import Share
from dicecore.questions.battles.army_fields import read_attackers, read_waves
from dicecore.questions.battles.rule_fields import RULE_KEYS, read_rules, rules_in_a_name
from dicecore.questions.forms.fields import Buttons, Changes, Link
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.risk.battles import Attack, checked_attack
from dicecore.risk.campaigns import read_path
from dicecore.risk.following import REST, ROLL, Move

ACCURACY = "Computed, not simulated, in floating point: good to 1e-12, and rounded here."
REAL_DICE = (
    "These odds are for real dice, and for True Random in SMG Studio's Risk. Its Balanced Blitz "
    "alters them."
)
UNDO, AGAIN = "undo", "again"
_QUESTIONS = {
    "attack": "Attack?",
    "follow": "Follow a battle",
    "defend": "Defend",
    "path": "Take a path",
    "waves": "Attack from several",
}
_OF_ONE_BATTLE = ("tally", "seed")


@dataclass(frozen=True, slots=True)
class Question:
    """What it doesn't call for is left empty, and so is a side question with a problem."""

    ask: str
    attack: Attack
    confidence: float | None = None  # in percent
    path: tuple[int, ...] | None = None
    waves: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    seed: str = ""

    def file(self, what: str) -> str:
        """A download's name, which says what it is about."""
        attack = self.attack
        ours = self.waves or [attack.attackers]
        theirs = self.path if what == "path" and self.path else [attack.defenders]
        armies = "-v-".join("+".join(map(str, side[:8])) for side in (ours, theirs))
        if self.ask == "defend":
            armies = f"against-{attack.attackers}"
        rule = "-full-dice" if attack.full_dice else ""
        stop = f"-stop-{attack.stop_at}{rule}" if attack.stop_at else ""
        return f"risk-{armies}-{rules_in_a_name(attack.rules)}{stop}-{what}"


@dataclass(frozen=True, kw_only=True)
class Moves(Buttons):
    kind: str

    @property
    def name(self) -> str:
        return self.kind

    def changes(self, link: Link, value: str) -> Changes:
        if value == AGAIN:
            return {"tally": [""], "seed": []}
        so_far = _entries(Reader(link))
        tally = ",".join(so_far[:-1] if value == UNDO else [*so_far, value])
        unseeded = value in (ROLL, REST) and not Reader(link).get("seed", "")
        return {"tally": [tally]} | ({"seed": [secrets.token_hex(4)]} if unseeded else {})


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    ask = reader.choice("ask", "Your question", _QUESTIONS, "path" if "path" in link else "attack")
    question = Question(ask, _read_attack(reader, ask))
    if ask in ("attack", "defend", "path"):
        question = replace(question, confidence=_read_confidence(reader, ask))
    if ask == "path":
        question = replace(question, path=_read_path(reader))
    if ask == "waves":
        question = replace(question, waves=read_waves(reader))
    if ask == "follow":
        question = replace(question, moves=_read_moves(reader), seed=reader.get("seed", ""))
    for name in ("attackers", "defenders", "stop_at", "full_dice", *RULE_KEYS):
        if name in reader.fields:
            reader.make_reset(name, [*reader.fields[name].resets, *_OF_ONE_BATTLE])
    return reader.ask(question)


def _read_attack(reader: Reader, ask: str) -> Attack:
    most, attackers, defenders = limits.MAX_ARMIES, 1, 1
    if ask != "waves":
        attackers = read_attackers(reader)
    if ask not in ("defend", "path"):
        defenders = reader.whole(
            "defenders", "Defenders", 8, 1, most, what="The number of defenders"
        )
    attack = Attack(attackers, defenders, read_rules(reader))
    if ask not in ("attack", "follow"):
        return attack
    label = "Stop-loss: withdraw with this many attackers left"
    stop_at = reader.whole("stop_at", label, 0, 0, most, what="The stop-loss")
    if reader.ok:
        with reader.checking("stop_at"):
            checked_attack(attackers, defenders, attack.rules, stop_at)
    full_dice = True
    if stop_at or reader.get("full_dice", "1") not in ("0", "1"):
        full_dice = reader.switch("full_dice", "Roll all my dice until I withdraw", default=True)
    return replace(attack, stop_at=stop_at, full_dice=full_dice)


def _read_confidence(reader: Reader, ask: str) -> float | None:
    if ask != "defend":
        reader.aside("confidence")
    label = "How sure do you want to be, in percent?"
    confidence = reader.number("confidence", label, 80, range(1, 100))
    if confidence is not None and 0 < confidence <= limits.MAX_CONFIDENCE:
        return confidence
    reader.refuse(
        "confidence",
        f"No {'defence' if ask == 'defend' else 'attack'} is certain. Aim above 0 and at most at "
        f"{limits.MAX_CONFIDENCE} percent.",
    )
    return None


def _read_path(reader: Reader) -> tuple[int, ...] | None:
    typed = reader.text("path", "Defenders in each territory, in order", "3, 2, 1")
    with reader.checking("path"):
        return tuple(read_path(typed))
    return None


def _entries(reader: Reader) -> list[str]:
    return [entry for entry in reader.get("tally", "").split(",") if entry]


def _read_moves(reader: Reader) -> tuple[Move, ...]:
    entries = _entries(reader)
    options = {"Undo tap": UNDO, "Start again": AGAIN}
    reader.add(
        Moves(key="tally", kind="undo", options=options if entries else dict.fromkeys(options))
    )
    seed = reader.get("seed", "")
    if not all(re.fullmatch(rf"[0-9]-[0-9]|{ROLL}|{REST}", entry) for entry in entries):
        reader.refuse("undo", "The link's rounds can't be read. Start again.")
        return ()
    if {ROLL, REST} & {*entries} and not 0 < len(seed) <= limits.MAX_SEED_LENGTH:
        reader.refuse("undo", "These rolls can't be replayed without their seed. Start again.")
    return tuple(e if e in (ROLL, REST) else (int(e[0]), int(e[2])) for e in entries)


def conquest_shares(conquer: Chance) -> list[Share]:
    """A withdrawal leaves the territory held."""
    return [Share("Conquered", conquer, BLUE), Share("Held", 1 - conquer, ORANGE)]


def who_counts(attackers: int) -> str:
    return (
        f"That means {attackers + 1:,} armies in your territory: {attackers:,} can attack, "
        "and 1 stays behind."
    )


def stop_loss_rule(attack: Attack) -> list[str]:
    stop = f"{attack.stop_at:,}"
    if not attack.stop_at:
        return []
    if attack.full_dice:
        return [f"You roll all your dice, and withdraw once you have {stop} or fewer attackers."]
    return [
        f"You roll dice only for the attackers above {stop}, so you withdraw with exactly {stop}. "
        "Most players roll all their dice: the switch under the stop-loss does that."
    ]
