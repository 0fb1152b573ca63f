"""What there is to show of a link at once."""

from contextlib import suppress
from typing import NamedTuple

from dicecore.dashboard.computing.cached import at_once, without_trial
from dicecore.display.parts import Answer, Chart
from dicecore.errors import DiceError
from dicecore.exact.budget import Unfinished
from dicecore.questions.forms.fields import Link
from dicecore.questions.gist import gist
from dicecore.questions.pages import PAGES

_ABOUT = "Exact odds for dice, Risk and intransitive dice."


class Preview(NamedTuple):
    page: str
    answer: Answer | None = None  # None on a plain card
    chart: Chart | None = None

    @property
    def words(self) -> Answer:
        return self.answer or Answer(PAGES[self.page].question, [_ABOUT])

    @property
    def layout(self) -> str:
        """Classes for first.css."""
        page = PAGES[self.page]
        above = f"under-{page.above_answer}" if page.above_answer else ""
        return f"{above} centred" if page.chart_in_middle else above


def preview_of(page: str, link: Link) -> Preview:
    """Plain for a link that is heavy or bad, and for a room, which is never looked into."""
    with suppress(DiceError, Unfinished):
        with suppress(Unfinished):
            return at_once(_answered, page, link)
        if at_once(_is_shipped, page, link):
            return without_trial(_answered, page, link)
    return Preview(page)


def _answered(page: str, link: Link) -> Preview:
    found = gist(page, link)
    return Preview(page, found.answer, found.chart)


def _is_shipped(page: str, link: Link) -> bool:
    """By the question, since many links spell each one."""
    read = PAGES[page].read
    asked = read(link).question
    return any(asked == read(ours).question for ours in PAGES[page].shipped)
