"""Read a link, field by field, into a question or into the problems with it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from dicecore import limits
from dicecore.errors import DiceError
from dicecore.questions.forms.fields import Choice, Field, Link, Names, Number, Switch, Text
from dicecore.words import joined, shortened

Q = TypeVar("Q", covariant=True)


class NothingChosen(DiceError):
    """No mistake: the visitor is between two choices."""


class FieldError(DiceError):
    """A refusal that a view met, and that belongs beside one field."""

    def __init__(self, field: str, cause: DiceError) -> None:
        super().__init__(field, cause)
        self.field, self.cause = field, cause

    def __str__(self) -> str:
        return str(self.cause)


class Unsettled(FieldError):
    """A problem that was met in reading the link, so its field shows it already."""


@dataclass(frozen=True)
class Reading(Generic[Q]):
    question: Q | None  # None while a problem stands in its way
    fields: Mapping[str, Field]  # by name; only those that this link calls for
    problems: Mapping[str, DiceError]  # by the name of the field to show each beside

    def settled(self) -> Q:
        """The question. A page asks for it once it has yielded its fields."""
        if self.question is None:
            raise Unsettled(*next(iter(self.problems.items())))
        return self.question


class Reader:
    """A field with a problem keeps what was typed, and gives a stand-in so that reading goes on.

    No stand-in reaches a question: `ask` gives none once there is a problem.
    """

    def __init__(self, link: Link) -> None:
        self.link = link
        self.fields: dict[str, Field] = {}
        self.problems: dict[str, DiceError] = {}
        self._aside: set[str] = set()

    @property
    def ok(self) -> bool:
        return self.problems.keys() <= self._aside

    def ask(self, question: Q | None) -> Reading[Q]:
        return Reading(question if self.ok else None, self.fields, self.problems)

    def get(self, key: str, default: str) -> str:
        return self.get_all(key, [default])[-1]

    def get_all(self, key: str, default: Sequence[str]) -> list[str]:
        return list(self.link.get(key) or default)

    def add(self, field: Field) -> None:
        self.fields[field.name] = field

    def remark(self, name: str, note: str) -> None:
        self.fields[name] = replace(self.fields[name], note=note)

    def make_reset(self, name: str, keys: Sequence[str]) -> None:
        """These keys lose their meaning when the field changes."""
        self.fields[name] = replace(self.fields[name], resets=keys)

    def refuse(self, name: str, problem: DiceError | str) -> None:
        """A field shows its first problem only, since later ones follow from its stand-in."""
        self.problems.setdefault(name, DiceError(problem) if isinstance(problem, str) else problem)

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        try:
            yield
        except DiceError as error:
            self.refuse(name, error)

    def aside(self, name: str) -> None:
        """This field asks a side question, so a problem with it leaves the main one standing."""
        self._aside.add(name)

    def text(self, key: str, label: str, default: str, **looks: Any) -> str:
        value = self.get(key, default)
        self.add(Text(key=key, label=label, value=value, **looks))
        return value

    def number(self, key: str, label: str, default: float | None, steps: range) -> float | None:
        """Any number, in `steps` or not, so that the caller's refusal can name the cause."""
        text = self.get(key, "" if default is None else str(default))
        self.add(Number(key=key, label=label, value=text, steps=steps, optional=default is None))
        typed = text.strip()
        value = _finite(typed)
        if typed and value is None:
            digits = re.search(r"-?\d{1,9}", re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", typed))
            example = digits[0] if digits else 10 if default is None else default
            cure = f"Type the number alone, such as {example}."
            self.refuse(key, f"“{shortened(typed, 40)}” isn't a number. {cure}")
        elif not typed and default is not None:
            self.refuse(key, f"This field is empty. Type a number, such as {default}.")
        return value

    def whole(
        self,
        key: str,
        label: str,
        default: int,
        low: int,
        high: int,
        *,
        what: str = "",
        step: int = 1,
    ) -> int:
        value = self.number(key, label, default, range(low, high + 1, step))
        with self.checking(key):
            return limits.whole_number(value, what or label, low, high)
        return default

    def choice(
        self,
        key: str,
        label: str,
        options: Mapping[str, str],
        default: str,
        *,
        menu: bool = False,
        resets: Sequence[str] = (),
    ) -> str:
        value = self.get(key, default)
        known = value if value in options else None
        self.add(
            Choice(key=key, label=label, value=known, options=options, menu=menu, resets=resets)
        )
        if known is None:
            self._refuse_value(key, value, f"Choose {joined(list(options.values()), 'or')}.")
        return known or default

    def count(self, key: str, label: str, most: int, default: int) -> int:
        """A choice from 1 to `most`."""
        options = {str(n): str(n) for n in range(1, most + 1)}
        return int(self.choice(key, label, options, str(default)))

    def switch(self, key: str, label: str, default: bool = False) -> bool:
        value = self.get(key, str(int(default)))
        self.add(Switch(key=key, label=label, value=value == "1"))
        if value not in ("0", "1"):
            self._refuse_value(key, value, "Use 0 or 1, or press the switch.")
        return value == "1"

    def names(
        self, key: str, label: str, options: Sequence[str], default: Sequence[str]
    ) -> tuple[str, ...]:
        wanted = [name for name in dict.fromkeys(self.get_all(key, default)) if name]
        known = tuple(name for name in wanted if name in options)
        self.add(Names(key=key, label=label, value=known, options=options))
        if unknown := [name for name in wanted if name not in options]:
            listed = joined([*options[:20], *["others"] * (len(options) > 20)], "or")
            self._refuse_value(key, unknown[0], f"Choose {listed}.")
        elif not known:
            self.refuse(key, NothingChosen("Choose at least one die."))
        return known

    def _refuse_value(self, key: str, text: str, cure: str) -> None:
        self.refuse(key, f"“{shortened(text, 40)}” isn't one of the choices here. {cure}")


def _finite(text: str) -> float | None:
    try:
        return float(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None
