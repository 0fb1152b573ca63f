"""Build a program's tree, and check what its grammar leaves open."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken

from dicecore import limits
from dicecore.anydice.syntax import tree
from dicecore.anydice.syntax.tree import Block, Expression, Mistake, Span
from dicecore.exact import budget
from dicecore.grammars import parser_for

LONG_PROGRAM = 7_000  # characters; a page's own thread doesn't parse more
_LOOSEST_FIRST = ("& |", "< > <= >= = !=", "+ -", "* /", "^", "@", "d")
_LEVELS = {sign: level for level, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}
_MOST_DIGITS = len(str(limits.MAX_PROGRAM_NUMBER)) - 1
_WORD = re.compile(r"[^\W\d]+|\d+|[<>!]=|\.\.|.|")


class Stop(Exception):
    """The grammar can't go on at this word. At the end of the text, the span is empty."""

    def __init__(self, span: Span) -> None:
        self.span = span


def parse(text: str) -> Block:
    """Raises a `Stop` or a `Mistake`."""
    if len(text) <= LONG_PROGRAM:
        return _recent_tree(text)
    budget.open_ended()
    return _tree(text)


def _tree(text: str) -> Block:
    try:
        program: Block = _parser().parse(text)  # type: ignore[assignment]
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        word = _WORD.match(text, len(text) if at_end else error.pos_in_stream or 0)
        assert word  # it may be empty
        raise Stop(word.span()) from None
    _check_depth(program)
    _check_places(program, in_function=False)
    return program


_recent_tree = lru_cache(maxsize=4)(_tree)  # a program is read for its field, and again to run


def may_follow(start: str) -> set[str]:
    """The grammar's tokens that can come after this start of a program."""
    parser = _parser().parse_interactive(start)
    parser.exhaust_lexer()
    return set(parser.accepts())  # type: ignore[no-untyped-call]


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return parser_for("programs", grammar, lexer="basic", transformer=_Builder())


def _span(first: Token | tree.Node, last: Token | tree.Node | None = None) -> Span:
    last = first if last is None else last
    start = first.start_pos if isinstance(first, Token) else first.span[0]
    return start or 0, (last.end_pos if isinstance(last, Token) else last.span[1]) or 0


def _operand(item: Token | Expression) -> Expression:
    """Numbers and variables have no rules of their own, which would slow the parser by a fifth."""
    if not isinstance(item, Token):
        return item
    if item.type == "NAME":
        return tree.Variable(_span(item), item.value)
    if len(digits := item.lstrip("0") or "0") > _MOST_DIGITS:
        raise Mistake(f"This number is past the limit of {_MOST_DIGITS} digits.", _span(item))
    return tree.Number(_span(item), int(digits))


def _grouped(operands: Sequence[Expression], signs: Sequence[str]) -> Expression:
    """Split at the loosest operators, and so on within each piece."""
    if not signs:
        return operands[0]
    if len(signs) == 1:
        return tree.Chain(_span(*operands), operands[0], [(signs[0], operands[1])])
    loosest = min(map(_LEVELS.__getitem__, signs))
    cuts = [i for i, sign in enumerate(signs) if _LEVELS[sign] == loosest]
    first, *pieces = (
        _grouped(operands[start + 1 : end + 1], signs[start + 1 : end])
        for start, end in zip([-1, *cuts], [*cuts, len(signs)], strict=True)
    )
    rest = [(signs[cut], piece) for cut, piece in zip(cuts, pieces, strict=True)]
    return tree.Chain(_span(first, pieces[-1]), first, rest)


class _Builder(Transformer[Token, Block]):
    """A statement's span is its head, without any block."""

    def start(self, items: Block) -> Block:
        return items

    def block(self, items: list[Any]) -> Any:
        return items[1:-1]

    def assignment(self, items: list[Any]) -> tree.Assignment:
        return tree.Assignment(_span(*items), str(items[0]), items[1])

    def output(self, items: list[Any]) -> tree.Output:
        name = items[3][1:-1] if len(items) > 2 else None
        return tree.Output(_span(items[0], items[-1]), items[1], name)

    def result(self, items: list[Any]) -> tree.Result:
        return tree.Result(_span(*items), items[1])

    def setting(self, items: list[Any]) -> tree.Setting:
        keyword, name, _, value = items
        given = value[1:-1] if isinstance(value, Token) else value
        return tree.Setting(_span(keyword, value), name[1:-1], given)

    def condition(self, items: list[Any]) -> tree.Condition:
        parts = [item for item in items if not isinstance(item, Token)]
        branches = list(zip(parts[::2], parts[1::2], strict=False))
        return tree.Condition(_span(*items[:2]), branches, parts[-1] if len(parts) % 2 else [])

    def loop(self, items: list[Any]) -> tree.Loop:
        keyword, name, _, values, body = items
        return tree.Loop(_span(keyword, values), str(name), values, body)

    def definition(self, items: list[Any]) -> tree.Definition:
        keyword, *parts, body = items
        signature = tuple(str(part) if isinstance(part, Token) else None for part in parts)
        parameters = [part for part in parts if not isinstance(part, Token)]
        return tree.Definition(_span(keyword), signature, parameters, body)

    def parameter(self, items: list[Token]) -> tuple[str, str]:
        name, *given = items
        if given and given[0] not in ("n", "s", "d", "?"):
            raise Mistake(
                f"“{given[0]}” isn't a type. Use n for a number, s for a sequence or d for dice.",
                _span(given[0]),
            )
        return str(name), str(given[0]) if given else "?"

    def expression(self, items: list[Any]) -> Expression:
        if len(items) == 1:
            return _operand(items[0])
        return _grouped(list(map(_operand, items[::2])), [sign.value for sign in items[1::2]])

    def unary(self, items: list[Any]) -> tree.Unary:
        return tree.Unary(_span(*items), str(items[0]), _operand(items[1]))

    def bracket(self, items: list[Any]) -> Expression:
        inner: Expression = items[1]
        inner.span = _span(items[0], items[2])
        return inner

    def sequence(self, items: list[Any]) -> tree.Listing:
        return tree.Listing(_span(items[0], items[-1]), items[1:-1])

    def part(self, items: list[Any]) -> tree.Part:
        return tree.Part(*items)

    def call(self, items: list[Any]) -> tree.Call:
        parts = items[1:-1]
        signature = tuple(str(part) if isinstance(part, Token) else None for part in parts)
        arguments = [part for part in parts if not isinstance(part, Token)]
        return tree.Call(_span(items[0], items[-1]), signature, arguments)

    def legacy(self, items: list[Token]) -> None:
        raise Mistake(
            "“legacy” is AnyDice's old notation, which dicecore doesn't read. "
            "Write the roll in today's, as in: output [highest 3 of 4d6]",
            _span(*items),
        )


def _check_depth(program: Block) -> None:
    level: list[tree.Node] = [*program]
    for _ in range(limits.MAX_PROGRAM_NESTING):
        if not (level := [child for node in level for child in tree.children(node)]):
            return
    raise Mistake(
        f"This is nested deeper than the limit of {limits.MAX_PROGRAM_NESTING}. "
        "Put some of it in variables.",
        level[0].span,
    )


def _check_places(block: Block, *, in_function: bool) -> None:
    for statement in block:
        match statement:
            case tree.Condition():
                for inner in [*(body for _, body in statement.branches), statement.otherwise]:
                    _check_places(inner, in_function=in_function)
            case tree.Loop():
                _check_places(statement.body, in_function=in_function)
            case tree.Result() if not in_function:
                raise Mistake(
                    "“result” belongs inside a function. Outside one, use “output”.",
                    statement.span,
                )
            case tree.Result() if statement is not block[-1]:
                raise Mistake(
                    "“result” ends the function, so what follows it in these braces would never "
                    "run. Move that above it, or close the braces with }.",
                    statement.span,
                )
            case tree.Output() if in_function:
                raise Mistake(
                    "A function can't output. Give its answer with “result:”, or close the "
                    "function above this with }.",
                    statement.span,
                )
            case tree.Setting() | tree.Definition() if in_function:
                raise Mistake(
                    "This can't stand inside a function. Move it out, or close the function "
                    "above it with }.",
                    statement.span,
                )
            case tree.Definition():
                _check_places(statement.body, in_function=True)
