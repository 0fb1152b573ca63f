"""The one description of a page. docs/adding-a-page.md walks through writing one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from dicecore.questions.description.parts import Parts
from dicecore.questions.forms.fields import Link
from dicecore.questions.forms.reader import Reading

T = TypeVar("T")


class Work:
    """Works a view out, here and now. The dashboard's kind has a cache and workers.

    So a view must be a pure function at the top of a module, and its arguments must pickle.
    """

    def __call__(self, view: Callable[..., T], *arguments: Any, seconds: int | None = None) -> T:
        """`seconds` is for the progress bar of a view that has a time limit of its own."""
        return view(*arguments)

    @staticmethod
    def report(stage: str) -> None:
        """To hand to a slow view, which then says how far it is."""


@dataclass(frozen=True, kw_only=True)
class Page:
    group: str  # in the menu
    name: str
    question: str  # its title
    read: Callable[[Link], Reading[object]]  # its keys, into fields and a question
    parts: Callable[[Link, Work], Parts]  # what it shows, in the order of working it out

    # What a visitor makes here that is remembered, and goes along to pages that keep the same.
    keeps: Literal["dice", "rules", "rolls"] | None = None
    invitation: str = ""  # on other pages, the link that brings their dice here
    # Questions of our own that a preview answers, even if they are too heavy for its trial.
    shipped: Sequence[Link] = ()
    # For the first HTML, which must put things where the live page will.
    above_answer: Literal["text", "choice"] | None = None
    chart_in_middle: bool = False
