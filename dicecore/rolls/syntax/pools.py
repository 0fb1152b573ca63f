"""What competes in a pool of our own notation: its members' totals, or their dice one by one."""

from collections.abc import Sequence
from dataclasses import replace

from dicecore.rolls.syntax import tree
from dicecore.rolls.syntax.steps import Modifiers, Span, window_after
from dicecore.rolls.syntax.tree import Dice, Node, Pool


def pool_of(members: Sequence[Node], modifiers: Modifiers, span: Span) -> Pool:
    """Keeps and drops choose among totals, unless their numbers make sense only for dice."""
    keeps, totals = modifiers.keeps, len(members)
    if not keeps:
        return Pool(tuple(members), modifiers, span)
    if all(keep.count < totals for keep in keeps) and 0 < window_after(keeps, totals).keep < totals:
        return Pool(tuple(map(_as_total, members)), modifiers, span, by_member=True)
    return Pool(tuple(part for member in members for part in _as_dice(member)), modifiers, span)


def _as_total(member: Node) -> Node:
    is_one_die = isinstance(member, Dice) and member.count == 1 and not member.modifiers.steps
    if isinstance(member, tree.Name) or (tree.is_loose(member) and not is_one_die):
        return tree.Bracket(member, member.span)
    return member


def _as_dice(member: Node) -> list[Node]:
    """A sum of nothing but dice falls apart. Anything else stays whole."""
    adds = isinstance(member, tree.Chain) and all(sign == "+" for sign, _ in member.rest)
    terms = tree.children(member) if adds else [member]
    dice = [term for term in terms if isinstance(term, Dice) and not term.modifiers.scoring]
    if len(dice) < len(terms):
        return [member]
    return [replace(term, modifiers=replace(term.modifiers, loose=True)) for term in dice]
