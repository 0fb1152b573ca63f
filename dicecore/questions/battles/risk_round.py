"""The Risk round page."""

from dataclasses import dataclass
from fractions import Fraction
from math import prod

from dicecore import limits
from dicecore.charts.colours import BLUE, ORANGE, TIE, blend
from dicecore.charts.heatmap import Cell, heatmap
from dicecore.charts.kinds import Side
from dicecore.display import numbers
from dicecore.display.numbers import amount, amount_of, percent, with_fraction
from dicecore.display.parts import Answer, Chart, Fractions, Share, Table
from dicecore.questions.battles import advice, by_hand
from dicecore.questions.battles.rule_fields import (
    read_rules,
    rule_keys,
    rule_parts,
    rules_in_a_name,
)
from dicecore.questions.description.page import Page, Work
from dicecore.questions.description.parts import (
    Extra,
    Folded,
    Listing,
    Note,
    PageLink,
    Parts,
    Plot,
    fields_of,
)
from dicecore.questions.description.places import (
    HERE,
    LEFT,
    MAIN,
    MAIN_LEFT,
    MAIN_RIGHT,
    RIGHT,
    SIDE,
    TOP,
    UNDER_SIDE,
    Box,
)
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import Reader, Reading
from dicecore.risk.battles import Attack
from dicecore.risk.rounds import (
    Losses,
    double_loss_by_pairs,
    most_round_dice,
    risk_round,
)
from dicecore.risk.rules import RiskRules, hand
from dicecore.words import counted

_SIDES = (ORANGE, TIE, BLUE)  # from the defender's win to the attacker's
_ROLLED = Box("rolled", MAIN, across=True)
_PAIR_CASES = {
    (True, True): "Both sides",
    (True, False): "Only the attacker",
    (False, True): "Only the defender",
    (False, False): "Neither side",
}


@dataclass(frozen=True, slots=True)
class Question:
    attack: int
    defend: int
    rules: RiskRules
    rolled: by_hand.Top = ()  # the defender's dice, in the round that is worked by hand
    cuts: tuple[str, ...] = ()  # in words, each count that these rules have lowered

    @property
    def large_battle(self) -> Attack:
        """Large enough for the defender's best choice to have settled."""
        return Attack(30, 30, self.rules)

    def file(self, what: str) -> str:
        return f"risk-{self.attack}-dice-v-{self.defend}-{rules_in_a_name(self.rules)}-{what}"


@dataclass(frozen=True, slots=True)
class View:
    answer: Answer
    losses: Table
    double_loss: Table | None


def read(link: Link) -> Reading[Question]:
    reader = Reader(link)
    rules = read_rules(reader)
    most_attack, most_defend = most_round_dice(rules)
    attack, attack_cut = _read_dice(reader, "attack", "attack", most_attack, rules.max_attack_dice)
    defend, defend_cut = _read_dice(reader, "defend", "defence", most_defend, rules.max_defend_dice)
    rolled = by_hand.read_rolled(reader, attack, defend, rules)
    return reader.ask(Question(attack, defend, rules, rolled, (*attack_cut, *defend_cut)))


def _read_dice(
    reader: Reader, key: str, side: str, offered: int, legal: int
) -> tuple[int, list[str]]:
    """A count left over from other rules is lowered. The link keeps it, for a return to them."""
    label, wanted = f"{side.capitalize()} dice", reader.get(key, "")
    if wanted not in map(str, range(offered + 1, limits.MAX_RISK_DICE + 1)):
        return reader.count(key, label, offered, legal), []
    lowered = Reader({})
    lowered.count(key, label, offered, legal)
    reader.add(lowered.fields[key])
    dice = counted(legal, f"{side} die", f"{side} dice")
    return legal, [f"These rules allow at most {dice}, so this is for {legal}, not {wanted}."]


def view(question: Question) -> View:
    attack, defend, rules = question.attack, question.defend, question.rules
    losses = risk_round(attack, defend, rules)
    attacker, defender = (sum(p * lost[side] for lost, p in losses.items()) for side in (0, 1))
    likeliest = max(losses, key=losses.__getitem__)
    verdict = "is even"
    if attacker != defender:
        verdict = f"favours the {'attacker' if attacker < defender else 'defender'}"
    answer = Answer(
        f"{counted(attack, 'die', 'dice')} against {defend} {verdict}: most often, "
        f"{_in_words(likeliest).lower()} ({percent(losses[likeliest])}).",
        [
            *question.cuts,
            f"On average the attacker loses {amount_of(attacker, 'army', 'armies')} "
            f"and the defender {amount(defender)}.",
            *[f"That is if the defender always rolls {defend}; the best choice is below."]
            * rules.defender_chooses,
        ],
        shares=[
            Share(
                f"{_in_words(lost).removeprefix('The ').capitalize()}:",
                chance,
                blend(_SIDES, lost[1] / sum(lost)),
            )
            for lost, chance in losses.items()
        ],
    )
    total = prod(hand(rules.attack_sides, attack) + hand(rules.defend_sides, defend))
    rows = [[_in_words(lost), percent(p), f"{p * total}/{total}"] for lost, p in losses.items()]
    return View(
        answer,
        Table("The losses", ["Result", "Chance", Fractions("Fraction")], rows, numbers.ROUNDED),
        _double_loss(rules, total) if (attack, defend) == (3, 2) else None,
    )


def _in_words(losses: Losses) -> str:
    attacker, defender = losses
    if attacker == defender:
        return f"Each side loses {attacker}"
    if attacker and defender:
        return f"The attacker loses {attacker}, the defender {defender}"
    return f"The attacker loses {attacker}" if attacker else f"The defender loses {defender}"


def _double_loss(rules: RiskRules, total: int) -> Table:
    parts = {_PAIR_CASES[case]: chance for case, chance in double_loss_by_pairs(rules).items()}
    parts["All together"] = sum(parts.values(), Fraction(0))
    return Table(
        "Where “the attacker loses 2” comes from",
        ["Whose top two dice are equal", "Chance", f"Ways of {total:,}"],
        [[case, percent(chance), int(chance * total)] for case, chance in parts.items()],
    )


def all_counts(rules: RiskRules) -> Chart:
    attacks, defences = (range(1, most + 1) for most in most_round_dice(rules))
    cells = {}
    for attack in attacks:
        for defend in defences:
            losses = risk_round(attack, defend, rules)
            share = sum((p * d for (_, d), p in losses.items()), Fraction(0)) / min(attack, defend)
            lines = [f"{_in_words(lost)}: {with_fraction(p)}" for lost, p in losses.items()]
            cells[attack - 1, defend - 1] = Cell(
                float(share) - 0.5, percent(share, 0), "\n".join(lines), bold=share > 0.5
            )
    return heatmap(
        "Every number of dice",
        cells,
        Side("Attack dice", list(map(str, attacks))),
        Side("Defence dice", list(map(str, defences))),
        diverging=True,
        note="The defender's share of the losses: blue and bold where the attacker comes out "
        "ahead.",
        invitation="Yours is framed; choose another to open it.",
    )


def parts(link: Link, work: Work) -> Parts:
    form = read(link)
    yield SIDE, fields_of(form, "attack", "defend")
    yield from rule_parts(form)
    yield UNDER_SIDE, PageLink("risk_battle", "Fight a whole battle →", rule_keys(link))
    question = form.settled()

    found = work(view, question)
    yield TOP, found.answer
    yield from _by_hand_parts(form, work)
    yield MAIN, Extra(advice.if_there_is_a_choice(question.large_battle, work, question.attack))
    yield RIGHT, Folded("Other numbers of dice", "counts", _all_counts_parts(question, work))
    yield RIGHT, Listing(found.losses, question.file("losses"), what="Losses", folded=True)
    if found.double_loss:
        yield (
            RIGHT,
            Listing(found.double_loss, question.file("double-loss"), what="Cases", folded=True),
        )


def _by_hand_parts(form: Reading[Question], work: Work) -> Parts:
    question = form.settled()
    terms = question.attack, question.defend, question.rules
    yield _ROLLED, fields_of(form, *by_hand.KEYS)
    if not question.rolled:
        attack, defence = work(by_hand.plain_tables, *terms)
        yield MAIN_LEFT, Plot(attack, "attack-dice")
        yield MAIN_RIGHT, Plot(defence, "defence-dice")
        yield MAIN, Note("" if by_hand.KEYS[0] in form.fields else by_hand.TOO_MANY)
        return

    def faces(*cell: int) -> dict[str, int]:
        keys = [key for key in by_hand.KEYS if key in form.fields]
        return {key: index + 1 for key, index in zip(keys, cell, strict=False)}

    found = work(by_hand.view, *terms, question.rolled)
    yield MAIN, found.answer
    yield MAIN_LEFT, Plot(found.attack, "attack-dice")
    yield MAIN_RIGHT, Plot(found.defence, "defence-dice", by_hand.place_of(question.rolled), faces)
    yield LEFT, Listing(found.sums, question.file("by-hand"))


def _all_counts_parts(question: Question, work: Work) -> Parts:
    def dice(row: int, column: int) -> dict[str, int]:
        return {"attack": row + 1, "defend": column + 1}

    asked = question.attack - 1, question.defend - 1
    yield HERE, Plot(work(all_counts, question.rules), "all-counts", asked, fills=dice)


PAGE = Page(
    group="Risk",
    name="Risk round",
    question="Who loses armies in one round of Risk?",
    read=read,
    parts=parts,
    keeps="rules",
)
