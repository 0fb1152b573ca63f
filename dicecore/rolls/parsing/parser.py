"""From text to a syntax tree, as one dialect reads it."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from lark import UnexpectedInput, UnexpectedToken

from dicecore.grammars import parser_for
from dicecore.rolls.dialects.base import Dialect
from dicecore.rolls.parsing.builder import Builder
from dicecore.rolls.syntax import plain_words
from dicecore.rolls.syntax.steps import Keep, Span
from dicecore.rolls.syntax.tree import Node

_NEVER = "(?!)x"


@dataclass(frozen=True, slots=True)
class Parsed:
    dialect: Dialect
    root: Node
    name: str = ""  # words after the roll, where the dialect takes them as that
    remark: str = ""


class Draft(NamedTuple):
    """What the grammar gives, before it is checked."""

    root: Node
    plain: str  # as the grammar saw it
    end: int  # of the roll in it
    words: Span | None  # after the roll, which may be its name
    advantage: Keep | None


class Unreadable(Exception):
    """The grammar stopped here, in this text."""

    def __init__(self, plain: str, position: int) -> None:
        self.plain, self.position = plain, position


def parse(plain: str, dialect: Dialect) -> Draft:
    """`plain` is the text without its pasted extras. Raises `Unreadable` or a `Fault`."""
    plain, advantage = dialect.prepared(plain), None
    if dialect.takes_advantage:
        plain, advantage = plain_words.without_advantage(plain)
    try:
        return Draft(_parser(dialect).parse(plain), plain, len(plain), None, advantage)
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
        return Draft(root, plain, end, (words.end(), len(plain.rstrip())), advantage)
    raise Unreadable(plain, position)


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
