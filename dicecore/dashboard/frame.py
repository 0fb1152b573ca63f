"""What every page has: navigation, Share, the projector switch, and the answer on top."""

from collections.abc import Callable
from html import escape
from importlib.resources import files

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dicecore.dashboard import bridge, link, patches, share, show, undo, waiting
from dicecore.dashboard.addresses import path_to
from dicecore.dashboard.inputs.form import Form, Unsettled
from dicecore.display import markup
from dicecore.display.parts import Answer
from dicecore.errors import DiceError
from dicecore.questions import screen
from dicecore.questions.pages import PAGES
from dicecore.questions.sets.set_fields import set_keys

ShowAnswer = Callable[[Answer], None]

_WITH_THESE_DICE = {
    "tournament": "See which die beats which →",
    "picker": "Pick a die against rivals →",
    "play": "Play against the house →",
}
_FRAME_CSS, _PROJECTOR_CSS = (
    files(__package__).joinpath(name).read_text(encoding="utf-8")
    for name in ("frame.css", "projector.css")
)


def frame(page: str) -> Callable[[Callable[[ShowAnswer], None]], None]:
    """Decorate a page's body to draw it at once."""
    patches.apply()  # `streamlit run` gives us no earlier chance
    left = link.visit().left_earlier(page)
    link.open_page(page)
    undo.note_arrival(left)
    st.set_page_config(f"{PAGES[page].name} · dicecore", "🎲", layout="wide")
    st.html(f"<style>{markup.PARTS_CSS}{_FRAME_CSS}{_PROJECTOR_CSS * link.is_projected()}</style>")
    _top_bar(page)
    bridge.draw(page)
    undo.bar()
    st.html(f'<h1 class="question">{PAGES[page].question}</h1>')
    return _draw


def _draw(body: Callable[[ShowAnswer], None]) -> None:
    """A refusal is shown in the answer's place.

    This is no fragment, since an edit in one waits for the run before it, however long.
    """
    st.session_state["above"], slot = st.container(), st.container()
    waiting.show_waits_in(st.empty())

    def answer(part: Answer) -> None:
        slot.html(markup.answer_html(part))
        share.offer(part)

    try:
        body(answer)
    except Unsettled as unsettled:
        label = str(unsettled)
        where = [f"It is under “{label}”."] if label else []
        slot.html(
            markup.answer_html(Answer("No answer yet: see the message below.", where), "muted")
        )
    except DiceError as error:
        with slot:
            show.problem(error)


def above_the_answer() -> DeltaGenerator:
    """For a choice that must not move when the answer does."""
    place: DeltaGenerator = st.session_state["above"]
    return place


def pass_dice_on(page: str, example: str) -> None:
    """Links that take this page's set to the other pages that play with one."""
    with st.container(horizontal=True):
        for other, label in _WITH_THESE_DICE.items():
            if other != page:
                show.page_link(other, label, set_keys(link.state(), example))


def _top_bar(current: str) -> None:
    """Its links are plain HTML: a page link for each would add a tenth to every edit's wait."""
    groups = dict.fromkeys(page.group for page in PAGES.values() if page.group)
    home, menu = _menu_link("home", current), "".join(_menu_group(g, current) for g in groups)
    with st.container(key="top", horizontal=True, vertical_alignment="center", gap="xsmall"):
        # The style sheet shows one of the two menus, by the width of the screen.
        st.html(f'<nav class="menu wide" aria-label="Pages">{home}{menu}</nav>')
        with st.popover("Menu", key=f"menu-{current}"):
            st.html(f'<nav class="menu" aria-label="Menu">{menu}</nav>')
        share.button(current)
        with st.container(key="projector", width="content"):
            Form(screen.read(link.state())).draw(screen.PROJECTOR)


def _menu_group(group: str, current: str) -> str:
    links = "".join(_menu_link(page, current) for page in PAGES if PAGES[page].group == group)
    return f'<div class="group"><b tabindex="0">{group}</b><div>{links}</div></div>'


def _menu_link(page: str, current: str) -> str:
    path = path_to(page, link.carried(link.visit().menu_link(page)))
    mark = ' aria-current="page"' * (page == current)
    name = '<span class="brand">dicecore</span>' if page == "home" else PAGES[page].name
    return f'<a href="{escape(path)}"{mark}>{name}</a>'
