"""A program as it was written."""

from collections.abc import Iterator
from dataclasses import dataclass

Span = tuple[int, int]
Signature = tuple[str | None, ...]  # a function's words, with None where a value goes


class Mistake(Exception):
    """Something wrong at one place. Code that doesn't know the place leaves it to its caller."""

    def __init__(self, reason: str, span: Span | None = None) -> None:
        super().__init__(reason)
        self.reason, self.span = reason, span


@dataclass(slots=True)
class Number:
    span: Span
    value: int


@dataclass(slots=True)
class Variable:
    span: Span
    name: str


@dataclass(slots=True)
class Unary:
    span: Span
    operator: str
    operand: "Expression"


@dataclass(slots=True)
class Chain:
    """Operators of one precedence, from left to right. Flat, so that a long sum isn't deep."""

    span: Span
    first: "Expression"
    rest: list[tuple[str, "Expression"]]


@dataclass(slots=True)
class Part:
    first: "Expression"
    last: "Expression | None"
    times: "Expression | None"


@dataclass(slots=True)
class Listing:
    span: Span
    parts: list[Part]


@dataclass(slots=True)
class Call:
    span: Span
    signature: Signature
    arguments: list["Expression"]


Expression = Number | Variable | Unary | Chain | Listing | Call


@dataclass(slots=True)
class Assignment:
    span: Span
    name: str
    value: Expression


@dataclass(slots=True)
class Output:
    span: Span
    value: Expression
    name: str | None


@dataclass(slots=True)
class Result:
    span: Span
    value: Expression


@dataclass(slots=True)
class Setting:
    span: Span
    name: str
    value: Expression | str


@dataclass(slots=True)
class Condition:
    span: Span
    branches: list[tuple[Expression, "Block"]]
    otherwise: "Block"


@dataclass(slots=True)
class Loop:
    span: Span
    name: str
    values: Expression
    body: "Block"


@dataclass(slots=True)
class Definition:
    span: Span
    signature: Signature
    parameters: list[tuple[str, str]]  # each with its type: n, s, d or ?
    body: "Block"


Statement = Assignment | Output | Result | Setting | Condition | Loop | Definition
Block = list[Statement]
Node = Expression | Statement


def children(node: Node) -> list[Node]:
    match node:
        case Number() | Variable():
            return []
        case Chain():
            return [node.first, *(operand for _, operand in node.rest)]
        case Unary():
            return [node.operand]
        case Call():
            return [*node.arguments]
        case Listing():
            return [one for p in node.parts for one in (p.first, p.last, p.times) if one]
        case Condition():
            tested = [one for test, block in node.branches for one in (test, *block)]
            return [*tested, *node.otherwise]
        case Loop():
            return [node.values, *node.body]
        case Definition():
            return [*node.body]
    return [] if isinstance(node.value, str) else [node.value]


def walk(*nodes: Node) -> Iterator[Node]:
    """In the order written."""
    waiting = list(reversed(nodes))
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(children(node))


def spelled(signature: Signature) -> str:
    return f"[{' '.join(word or '…' for word in signature)}]"
