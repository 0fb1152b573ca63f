"""From text to a syntax tree, as one dialect reads it."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from lark import UnexpectedInput, UnexpectedToken

from dicecore import limits
from dicecore.errors import TooLargeError
from dicecore.exact import budget, cost
from dicecore.grammars import parser_for
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.parsing.builder import Builder
from dicecore.rolls.parsing.trailing_words import check_only_a_name
from dicecore.rolls.syntax import plain_words
from dicecore.rolls.syntax.checks import check_sizes
from dicecore.rolls.syntax.tree import Fault, Node

_NEVER = "(?!)x"


@dataclass(frozen=True, slots=True)
class Parsed:
    dialect: Dialect
    root: Node
    name: str = ""  # words after the roll, where the dialect takes them as that
    remark: str = ""


class Unreadable(Exception):
    """The grammar stopped here, in this text."""

    def __init__(self, plain: str, position: int) -> None:
        self.plain, self.position = plain, position


def parse(text: str, plain: str, dialect: Dialect, *, known: bool = True) -> Parsed:
    """`plain` is the text without its pasted extras. `known` when it names a table top."""
    budget.charge(cost.texts(12 * len(plain)))
    if len(plain) > limits.MAX_NESTING:
        _check_nesting(plain)
    try:
        plain, advantage = dialect.prepared(plain), None
        if dialect.takes_advantage:
            plain, advantage = plain_words.without_advantage(plain)
        root, end = _root_and_end(plain, dialect, known)
        if advantage:
            plain_words.give_advantage(root, advantage)
        check_sizes(root)
        root = dialect.finished(root, text, plain)
    except Fault as fault:
        raise fault.in_text(text) from None
    words = plain[end:].rstrip()
    name = text[end + len(words) - len(words.lstrip("! \t\u00a0")) : end + len(words)]
    return Parsed(dialect, root, name, dialect.remark(plain[:end]))


def _root_and_end(plain: str, dialect: Dialect, known: bool) -> tuple[Node, int]:
    """The roll, and where the words that name it start."""
    try:
        return _parser(dialect).parse(plain), len(plain)
    except UnexpectedInput as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        position = len(plain.rstrip()) if ended else error.pos_in_stream or 0
    for pattern, what in dialect.lacks:
        if lack := re.compile(pattern).match(plain, position):
            raise dialect.unsupported(what, lack.span())
    end = len(plain[:position].rstrip())
    words = dialect.trailing_words and re.compile(dialect.trailing_words).match(plain, end)
    if words:
        try:
            root = _parser(dialect).parse(plain[:end])
        except UnexpectedInput:
            raise Unreadable(plain, position) from None
        check_only_a_name(plain, (words.end(), len(plain.rstrip())), known=known)
        return root, end
    raise Unreadable(plain, position)


def _check_nesting(plain: str) -> None:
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


def terminals_after(start: str, dialect: Dialect) -> set[str]:
    """The names of those that may follow the start of a roll."""
    reading = _parser(dialect).parse_interactive(start)
    with suppress(UnexpectedInput):  # its last word may have been read by what followed it
        reading.exhaust_lexer()
    known = {*dialect.terminals, "OPEN", "CLOSE", "CLOSE_POOL", "$END"}
    return {name for name in reading.accepts() if name.lstrip("_") in known}


@cache
def _parser(dialect: Dialect) -> Any:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    terminals = defaultdict(lambda: f"/{_NEVER}/")
    for name, pattern in dialect.terminals.items():
        terminals[name] = "/{}/".format(pattern.replace("/", r"\/"))
    filled = Template(grammar).safe_substitute(terminals)
    return parser_for(dialect.id, filled, transformer=Builder(dialect))
