"""Draw the parts that views are made of."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from html import escape
from urllib.parse import quote

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from dicecore.charts.kinds import Heatmap, Square
from dicecore.charts.sketch.sketching import sketch
from dicecore.charts.svg import svg
from dicecore.dashboard import bridge, chart_sizes, link
from dicecore.display import parts
from dicecore.errors import DiceError, NotationError
from dicecore.formats import markup
from dicecore.questions.forms.fields import Link
from dicecore.sets.named import DiceSet

_CHART_CONFIG = {
    "displayModeBar": False,
    "scrollZoom": False,
    "doubleClick": False,
    "showTips": False,
}


def literal(text: str) -> str:
    """Text that stays text in Streamlit's Markdown."""
    # Addresses, :emoji: and arrows are found after escapes are read; a word joiner hides them.
    text = re.sub(r"([:.@])(?=[A-Za-z/+])|(?<= )([-<>])(?=[-=>])", "\\1\\2\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def problem(error: DiceError | str) -> None:
    st.error(literal(error.reason if isinstance(error, NotationError) else str(error)))


@contextmanager
def problems_shown() -> Iterator[None]:
    """For a part of the page that can fail without taking the answer with it."""
    try:
        yield
    except DiceError as error:
        st.info(literal(str(error)))


def heading(title: str) -> None:
    st.html(markup.heading_html(title))


def note(text: str) -> None:
    if text:
        st.html(markup.note_html(text))


def verbatim(text: str) -> None:
    """`st.code` would make every phone fetch a 1.5 MB syntax highlighter."""
    st.html(f'<pre class="verbatim" tabindex="0">{escape(text)}</pre>')


def table(part: parts.Table, *, folded_as: str = "") -> None:
    """With a key to be `folded_as`, only its title shows until that is tapped."""
    if not folded_as:
        st.html(markup.heading_html(part.title) + _table_with_note(part))
        return
    with folded(literal(part.title), key=f"fold-{folded_as}") as is_open:
        if is_open:
            st.html(_table_with_note(part))


def _table_with_note(part: parts.Table) -> str:
    more = "Scroll the table for more. " * markup.scrolls(part)
    return markup.table_html(part) + markup.note_html(more + part.note)


def page_link(page: str, label: str, values: Link) -> None:
    st.page_link(f"pages/{page}.py", label=label, query_params=link.carried(values))


def dice(dice: DiceSet, only: Sequence[str] | None = None) -> None:
    st.html(markup.dice_html(dice, only))


def cubes(seats: Sequence[parts.Seat]) -> None:
    if seats:
        st.html(markup.cubes_html(seats, all(face <= 9 for seat in seats for face in seat.faces)))


def small_answer(part: parts.Answer) -> None:
    st.html(markup.answer_html(part, "small"))


def chart(
    part: parts.Chart,
    *,
    key: str,
    chosen: tuple[int, int] | None = None,
    on_cell: bridge.OnCell | None = None,
) -> None:
    """On a heatmap, `chosen` is framed, and `on_cell` is called back with a row and a column."""
    if isinstance(part, Heatmap):
        part = replace(part, framed=chosen)
    points = chart_sizes.PROJECTED_POINTS if link.is_projected() else chart_sizes.POINTS
    if isinstance(part, Square):  # an image is drawn far sooner than a Plotly chart
        st.html(_square_html(part))
        return
    head = _chart_head(part, key, choosable=bool(on_cell) and isinstance(part, Heatmap))
    if on_cell:
        bridge.take_cells(key, on_cell)
        head += f'<span data-taps="{key}"></span>'
        head += f"<style>.st-key-{key} .nsewdrag {{ cursor: pointer !important }}</style>"
    if size := chart_sizes.cell_type_size(part, points):
        head += (
            f"<style>.st-key-{key} .heatmaplayer text {{ font-size: {size} !important }}</style>"
        )
    st.html(head)
    # Validation costs more than everything else on a page; the tests do it instead.
    drawn = Figure(chart_sizes.sized(part, points), _validate=False)
    st.plotly_chart(drawn, key=key, config=_CHART_CONFIG, alt=part.title)
    note(part.page_note)  # above the chart, it would push that off the first screen


def _square_html(part: Square) -> str:
    source = quote(svg(sketch(part, 400, part.height, 15)), safe=" =/:,")
    words = f"{part.rows.name} down the side, against {part.columns.name} across the top"
    return (
        f'<figure class="square">{markup.heading_html(part.title)}'
        f'<img src="data:image/svg+xml,{source}" alt="The square of outcomes: {escape(words)}">'
        f"{markup.note_html(part.page_note)}</figure>"
    )


def _chart_head(part: parts.Chart, key: str, *, choosable: bool) -> str:
    """The title, and the button of scripts/cells.js."""
    button = ""
    if choosable:
        button = (
            f'<button class="plain" data-cells="{key}">Arrow keys and Enter choose a cell. '
            '<span aria-live="polite"></span></button>'
        )
    return f'<div class="chart-head">{markup.heading_html(part.title)}{button}</div>'


@contextmanager
def folded(title: str, *, key: str, expanded: bool = False) -> Iterator[bool]:
    """An expander that says whether it is open, so that closed ones cost nothing."""
    section = st.expander(title, expanded, key=key, on_change="rerun")
    with section:
        yield bool(section.open)


def halves() -> tuple[DeltaGenerator, DeltaGenerator]:
    return st.columns(2, gap="medium")
