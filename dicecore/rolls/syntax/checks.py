"""Refuse rolls that parse, but are too large, or have two readings or none."""

import re

from dicecore import limits
from dicecore.errors import NotationError, TooLargeError, UnclearError
from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.steps import MoreDice, window_after
from dicecore.rolls.syntax.tree import Comparison, Dice, Node, Pool, replaced


def check_one_reading(root: Node, text: str) -> None:
    """For our own notation, which takes no side where table tops differ."""
    nodes = list(tree.walk(root))
    for node in nodes:
        if isinstance(node, Comparison):
            _check_comparison(node, text)
        elif isinstance(node, Pool):
            _check_members(node, text)
    for node in nodes:
        if isinstance(node, Dice | Pool):
            _check_keeps(node, text)


def drops_every_die(root: Node) -> bool:
    for term in tree.walk(root):
        if isinstance(term, Dice | Pool) and (dice := tree.dice_rolled(term)):
            adds = any(isinstance(step, MoreDice) for step in term.modifiers.steps)
            if not adds and not window_after(term.modifiers.keeps, dice).keep:
                return True
    return False


def check_nesting(plain: str) -> None:
    """Of the text, before any tree is built."""
    if len(plain) <= limits.MAX_NESTING:
        return
    if len(re.findall(r"(?<![a-z_])(?:let|if|not)(?![a-z_])", plain)) > limits.MAX_CLAUSES:
        raise TooLargeError(
            f"This has more of let, if and not than the limit of {limits.MAX_CLAUSES}. Remove some."
        )
    depth = plain.count("**")  # powers nest to the right
    for bracket in re.findall(r"[(){}\[\]]|$", plain):
        depth += 1 if bracket in ("(", "{", "[") else -bool(bracket)
        if depth > limits.MAX_NESTING:
            raise TooLargeError(
                f"Brackets go deeper than the limit of {limits.MAX_NESTING}. Remove some."
            )


def check_steps(steps: int) -> None:
    if steps > limits.MAX_STEPS:
        raise TooLargeError(
            f"Some dice have more modifiers than the limit of {limits.MAX_STEPS}. Remove some."
        )


def check_sizes(root: Node) -> None:
    terms = [node for node in tree.walk(root) if isinstance(node, Dice | Pool)]
    for term in terms:
        if len(term.modifiers.steps) > limits.MAX_STEPS:
            check_steps(len(term.modifiers.steps) - len(term.modifiers.keeps))
    dice = [term for term in terms if isinstance(term, Dice)]
    for term in dice:
        if isinstance(term.count, int) and term.count > limits.MAX_DICE:
            raise TooLargeError(
                f"That is more dice than the limit of {limits.MAX_DICE:,}. Roll fewer."
            )
    if sum(len(term.faces) for term in dice) > limits.MAX_SIDES:
        raise TooLargeError(
            f"The kinds of dice in this roll have more sides than the limit of "
            f"{limits.MAX_SIDES:,}. Use smaller dice."
        )


def strictly(relation: str, target: int) -> str:
    """The mathematical meaning of a condition, written so that nobody reads it otherwise."""
    return {"<": f"<={target - 1}", ">": f">={target + 1}"}.get(relation, f"{relation}{target}")


def _gives_one_value(term: Dice | Pool) -> bool:
    if term.modifiers.scoring:
        return True
    rolled = tree.dice_rolled(term)
    return (
        window_after(term.modifiers.keeps, limits.MAX_DICE if rolled is None else rolled).keep <= 1
    )


def _check_comparison(node: Comparison, text: str) -> None:
    start = node.relation_span[0]
    term, right = node.left, node.right
    while isinstance(term, tree.Chain) or (isinstance(term, tree.Call) and term.function == "-"):
        term = tree.children(term)[-1]
    while isinstance(right, tree.Chain):
        right = right.first
    target = literal(right)
    if text[start - 1].isspace() or target is None or node.relation == "!=":
        return
    if not isinstance(term, Dice | Pool) or _gives_one_value(term):
        return
    dice = [part for part in tree.walk(term) if isinstance(part, Dice)]
    if not any(part.die or min(part.faces) <= target <= max(part.faces) for part in dice):
        return
    span = (start, right.span[1])
    conditions = [strictly(node.relation, target)]
    meanings = ""
    if node.relation in ("<", ">"):
        conditions.append(f"{node.relation}={target}")
        meanings = f" Roll20 also counts the {target} itself."
    raise UnclearError(
        "This has two readings: some table tops count the dice that succeed, and others "
        f"compare the total.{meanings} Choose one.",
        text,
        span,
        [
            *(replaced(text, span, f"cs{condition}") for condition in conditions),
            replaced(text, span, f" {node.relation} {target}"),
        ],
    )


def literal(node: Node) -> int | None:
    match node:
        case tree.Number(value=int(value)):
            return value
        case tree.Call(function="-", arguments=(tree.Number(value=int(value)),)):
            return -value
    return None


def _check_members(pool: Pool, text: str) -> None:
    sources = [text[slice(*member.span)] for member in pool.members]
    if all(literal(member) is not None for member in pool.members) and not pool.modifiers.selects:
        raise UnclearError(
            "Braces around plain numbers are either one die or a sum. Choose one.",
            text,
            pool.span,
            [
                replaced(text, pool.span, f"d{{{','.join(sources)}}}"),
                replaced(text, pool.span, f"({'+'.join(sources)})"),
            ],
        )
    if pool.by_member or not pool.modifiers.selects:
        return
    several = [m for m in pool.members if isinstance(m, Dice | Pool) and not _gives_one_value(m)]
    sums = [m for m in pool.members if isinstance(m, tree.Chain) and tree.has_dice(m)]
    lone_sum = len(sums) == len(pool.members) == 1
    if lone_sum or (sums and several) or not all(map(tree.is_loose, several)):
        # Table tops each have a reading of a lone sum, which can be offered.
        raise (UnclearError if pool.modifiers.keeps and not lone_sum else NotationError)(
            "It isn't clear whether this pool chooses among single dice or among totals. "
            "Put brackets around each total, or list plain dice only.",
            text,
            pool.span,
        )


def _check_keeps(term: Dice | Pool, text: str) -> None:
    left = tree.dice_rolled(term)
    for keep in term.modifiers.keeps:
        if not keep.drop and not keep.count:
            raise UnclearError("Keeping 0 dice leaves nothing. Keep at least 1.", text, keep.span)
        if left is None:
            continue
        most = left - keep.drop
        if keep.count > most:
            verb = "drop" if keep.drop else "keep"
            repairs = []
            if isinstance(term, Dice) and len(term.modifiers.keeps) == 1 and not keep.drop:
                repairs = [replaced(text, (term.span[0], term.die_span[0]), str(keep.count))]
            cure = f"{verb.title()} at most {most}, or roll more." if most > 0 else "Roll more."
            raise UnclearError(
                f"Can't {verb} {keep.count} of {left} {'die' if left == 1 else 'dice'}. {cure}",
                text,
                keep.span,
                repairs,
            )
        left = left - keep.count if keep.drop else keep.count
