"""Say where the grammar stopped and what may stand there, or the cause where the text shows it."""

import re
from collections.abc import Iterator

from dicecore.anydice.syntax.parser import Stop, may_follow
from dicecore.anydice.syntax.slips import PROSE, code_of
from dicecore.anydice.syntax.tree import Mistake
from dicecore.words import joined, shortened

_KEYWORDS = "OUTPUT NAMED RESULT SET TO IF ELSE LOOP OVER FUNCTION".split()
# Where the first token may stand, so may the others, and one phrase covers them.
_GROUPS = {
    "ANY WORD D": "a type (n, s or d)",
    "NUMBER NAME PREFIX SIGN D LEFT OPEN CALL LEGACY": (
        "a value (such as 3, 2d6, {1..4}, [explode d6] or a variable in capitals)"
    ),
    "OPERATOR SIGN D": "a sign (such as + or >=)",
    f"WORD D {' '.join(_KEYWORDS)}": "a word in small letters",
    "OUTPUT RESULT SET IF LOOP FUNCTION NAME": ("a new statement (such as “output 2d6” or “X: 3”)"),
    "NAME": "a variable in capitals",
    "STRING": "text in straight double quotes",
}
_MARKS = {"COLON": ":", "COMMA": ",", "_DOTS": "..", "OPEN": "{"}
_MARKS |= {"RIGHT": ")", "END_CALL": "]", "CLOSE": "}"}
_MARKS |= {keyword: keyword.lower() for keyword in _KEYWORDS}
_BRACKETS = {"(": "RIGHT", "[": "END_CALL", "{": "CLOSE"}

# Rules of the language, each told where the grammar stops inside its pattern.
_RULES = {
    r"\b[A-Z_]+[0-9]+[A-Z_]*(?=\s*:)": "A variable's name has only capitals and _, with no digits.",
    r"\b[A-Z][a-z]{2,}\b": (
        "A variable is all in capitals, and any other word all in small letters."
    ),
    r"(?<![0-9.])[0-9]+\.[0-9]+": "There are only whole numbers.",
    r"\.\.+": "A range has two dots, and stands in braces, as in {1..5}.",
    r"//|/\*|\\|^[ \t]*#": "A comment stands between two backslashes, as in \\ sword \\.",
}


def diagnosed(text: str, stop: Stop) -> Mistake:
    code, allowed = code_of(text), may_follow(text[: stop.span[0]])
    if unclosed := next(_unclosed(text, code, stop, allowed), None):
        return unclosed
    for pattern, rule in _RULES.items():
        for found in re.finditer(pattern, code, re.M):
            if found.start() <= stop.span[0] < found.end():
                return Mistake(f"{_misplaced(found[0].strip())} {rule}", found.span())
    what = _misplaced(text[slice(*stop.span)])
    return Mistake(f"{what} Next can come {joined(_in_words(allowed), 'or')}.", stop.span)


def _misplaced(word: str) -> str:
    shown = shortened(word if word.isprintable() else ascii(word)[1:-1], 20)
    return f"“{shown}” can't stand here." if word else "The program stops too soon."


def _in_words(allowed: set[str]) -> list[str]:
    phrases, left = [], set(allowed)
    for group, phrase in _GROUPS.items():
        if (tokens := group.split())[0] in left:
            phrases.append(phrase)
            left.difference_update(tokens)
    return phrases + [f"“{mark}”" for token, mark in _MARKS.items() if token in left]


def _unclosed(text: str, code: str, stop: Stop, allowed: set[str]) -> Iterator[Mistake]:
    """Where it should close can't be known, so there is no repair."""
    if '"' in code:
        # A quote that lacks its partner takes the next line's, and leaves the last one over.
        runs_on = (m.start() for m in PROSE.finditer(text) if m[0][0] == '"' and "\n" in m[0])
        if (start := next(runs_on, code.index('"'))) <= stop.span[0]:
            yield Mistake('This " has no partner on its line. Add one.', (start, start + 1))
    at_a_break = text[slice(*stop.span)].upper() in ("", *_KEYWORDS)
    for opener, token in _BRACKETS.items():
        opened: list[int] = []
        for bracket in re.finditer(f"[\\{opener}\\{_MARKS[token]}]", code):
            if bracket[0] == opener:
                opened.append(bracket.start())
            else:
                del opened[-1:]
        before = [start for start in opened if start < stop.span[0]]
        if (
            at_a_break
            and before
            and token in allowed
            and (opener != "{" or not code[stop.span[0] :])
        ):
            reason = f"This {opener} is never closed. Add a {_MARKS[token]} where it ends."
            yield Mistake(reason, (before[-1], before[-1] + 1))
