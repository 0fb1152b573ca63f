"""What there is to show of a link at once."""

from contextlib import suppress
from typing import NamedTuple

from dicecore.dashboard.computing.cached import at_once, without_trial
from dicecore.dashboard.previews.shipped import is_shipped
from dicecore.display.parts import Answer, Chart
from dicecore.errors import DiceError
from dicecore.exact.budget import Unfinished
from dicecore.questions import home
from dicecore.questions.forms.fields import Link
from dicecore.questions.gist import GISTS, gist
from dicecore.questions.pages import PAGES
from dicecore.questions.typed import question_in

_ABOUT = "Exact odds for dice, Risk and intransitive dice."


class Preview(NamedTuple):
    page: str
    answer: Answer | None = None  # None on a plain card
    chart: Chart | None = None

    @property
    def words(self) -> Answer:
        return self.answer or Answer(PAGES[self.page].question, [_ABOUT])


def preview_of(page: str, link: Link) -> Preview:
    """Plain for a link that is heavy or bad, and for a room, which is never looked into."""
    if page in (*GISTS, "home"):
        with suppress(DiceError, Unfinished):
            with suppress(Unfinished):
                return at_once(_answered, page, link)
            if at_once(is_shipped, page, link):
                return without_trial(_answered, page, link)
    return Preview(page)


def _answered(page: str, link: Link) -> Preview:
    found = gist(*question_in(home.read(link).question or "") if page == "home" else (page, link))
    return Preview(page, found.answer, found.chart)
