"""Other ways to spell what AnyDice has, each with one meaning. These are the only repairs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from dicecore.anydice.syntax.parser import Stop, parse
from dicecore.anydice.syntax.tree import Mistake, Span

PROSE = re.compile(r'\\[^\\]*\\|"[^"]*"')

_SIGNS = {"=>": ">=", "=<": "<=", "<>": "!=", "==": "=", "&&": "&", "||": "|"}
_SIGNS |= {"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/", "−": "-"}
_SIGN = "(?<![-<>=!&|])(?:" + "|".join(map(re.escape, _SIGNS)) + ")(?![<>=!&|])"
_KEYWORD = r"\b(?:Output|Named|Result|Set|If|Else|Loop|Over|Function)\b"
_CAPITAL_D = r"(?<![A-Za-z_])D[0-9]"
_KEPT = r"(?<![\w)\]}@#])(([0-9]{1,4})d[0-9]+)(kh|kl|dh|dl)([0-9]{0,4})\b"
_ROLL_START = re.compile(r"[0-9(\[]|d[0-9{]")


@dataclass(frozen=True, slots=True)
class Slip:
    reason: str
    label: str  # for its button
    span: Span
    repaired: str  # the whole program


def code_of(text: str) -> str:
    """With comments and quoted text blanked. Every character keeps its position."""
    return PROSE.sub(lambda prose: re.sub(r"[^\n]", " ", prose[0]), text)


def slip_at(text: str, stop: Stop) -> Slip | None:
    """Only if the grammar reads on past it, once it is repaired."""
    for slip in _candidates(text, stop.span[0]):
        try:
            parse(slip.repaired)
        except Stop as later:
            if len(slip.repaired) - later.span[0] > len(text) - slip.span[1]:
                continue
        except Mistake:
            pass
        return slip
    return None


def _candidates(text: str, position: int) -> Iterator[Slip]:
    code = code_of(text)
    line = code.rfind("\n", 0, position) + 1

    def at_the_stop(pattern: str) -> Iterator[re.Match[str]]:
        found = re.compile(pattern, re.M).finditer(code, line)
        return (match for match in found if match.start() <= position < match.end())

    def slip(reason: str, label: str, span: Span, new: str) -> Slip:
        return Slip(reason, label, span, text[: span[0]] + new + text[span[1] :])

    for found in at_the_stop(_SIGN):
        sign = _SIGNS[found[0]]
        yield slip(f"Here “{found[0]}” is written “{sign}”.", f"Use {sign}", found.span(), sign)
    d_is_a_variable = re.search(r"\bD\b", code)
    for found in at_the_stop(_KEYWORD if d_is_a_variable else f"{_KEYWORD}|{_CAPITAL_D}"):
        reason = f"Write “{found[0].rstrip('0123456789')}” in small letters."
        yield slip(reason, "Use small letters", found.span(), found[0].lower())
    for found in at_the_stop(r"^[ \t]*(OUTPUT)[ \t]+[^\s:=]"):
        yield slip("Write “OUTPUT” in small letters.", "Use small letters", found.span(1), "output")
    for found in at_the_stop(r"\boutput[ \t]*(: ?)"):
        yield slip("“output” takes no colon.", "Remove the colon", found.span(1), " ")
    for found in at_the_stop(r"^[ \t]*(?:[A-Z_]+|result)([ \t]*=)(?![<>=])"):
        yield slip("A value is given with a colon, as in X: 3", "Use a colon", found.span(1), ":")
    for found in at_the_stop(r"[“”„][^“”„\n]*[“”]"):
        straight = f'"{text[found.start() + 1 : found.end() - 1]}"'
        reason = "Text stands in straight double quotes."
        yield slip(reason, "Use straight quotes", found.span(), straight)
    for found in at_the_stop(_KEPT):
        pool, dice, how, count = found[1], int(found[2]), found[3], int(found[4] or 1)
        kept = count if how[0] == "k" else dice - count
        call = f"[{'highest' if how in ('kh', 'dl') else 'lowest'} {kept} of {pool}]"
        if 0 < kept <= dice and position == found.start(3):
            reason = f"“{how}” is table-top notation. Here it is {call[:40]}."
            whole = slip(reason, "Write it as AnyDice does", found.span(), call)
            yield replace(whole, span=found.span(3))

    rolls = text[position:].splitlines()
    only_rolls = rolls and all(_ROLL_START.match(roll.strip()) for roll in rolls if roll.strip())
    if only_rolls and "output" not in code and not code[line:position].strip():
        shown = "\n".join(f"output {roll.strip()}" if roll.strip() else "" for roll in rolls)
        reason, span = "To see a roll, put “output” before it.", (position, position + 1)
        yield Slip(reason, "Put output before each roll", span, text[:position] + shown)
