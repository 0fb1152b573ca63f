"""Draw the parts that views are made of."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from html import escape
from urllib.parse import quote

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from dicecore.charts.kinds import Heatmap, Square
from dicecore.charts.sketch.sketching import sketch
from dicecore.charts.svg import svg
from dicecore.dashboard import bridge, chart_sizes, link
from dicecore.dashboard.previews.card import chart_picture
from dicecore.display import parts
from dicecore.errors import DiceError, NotationError
from dicecore.formats import markup
from dicecore.formats.spreadsheet import Writer, csv_bytes, xlsx_bytes
from dicecore.questions.forms.fields import Link
from dicecore.sets.files.writing import set_csv, set_xlsx
from dicecore.sets.named import DiceSet

_CHART_CONFIG = {
    "displayModeBar": False,
    "scrollZoom": False,
    "doubleClick": False,
    "showTips": False,
}
_MIME_TYPES = {
    "csv": "text/csv",
    "html": "text/html",
    "png": "image/png",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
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


def table(
    part: parts.Table,
    *,
    sheet: Callable[[Writer], bytes] | None = None,
    file: str = "",
    what: str = "",
) -> None:
    """With a `file` name, offer downloads: of `sheet`, or else of the table as shown.

    On a page with several, `what` tells their buttons apart.
    """
    more = "Scroll the table for more. " * markup.scrolls(part)
    below = markup.note_html(more + part.note)
    st.html(markup.heading_html(part.title) + markup.table_html(part) + below)
    if not file:
        return
    make = sheet or (lambda write: write(part))
    with st.container(horizontal=True, gap="xsmall"):
        download(
            f"{what} as CSV" if what else "Download CSV", f"{file}.csv", partial(make, csv_bytes)
        )
        if sheet or any(isinstance(title, parts.Fractions) for title in part.columns):
            download(
                f"{what} as XLSX" if what else "Download XLSX",
                f"{file}.xlsx",
                partial(make, xlsx_bytes),
            )


def download(label: str, file: str, make: Callable[[], bytes]) -> None:
    """`make` runs only when the button is pressed."""
    mime = _MIME_TYPES[file.rpartition(".")[2]]
    st.download_button(label, make, file, mime, key=f"download-{file}", on_click="ignore")


def page_link(page: str, label: str, values: Link) -> None:
    st.page_link(f"pages/{page}.py", label=label, query_params=link.carried(values))


def dice(dice: DiceSet, only: Sequence[str] | None = None) -> None:
    st.html(markup.dice_html(dice, only))


def cubes(seats: Sequence[parts.Seat]) -> None:
    if seats:
        st.html(markup.cubes_html(seats, all(face <= 9 for seat in seats for face in seat.faces)))


def small_answer(part: parts.Answer) -> None:
    st.html(markup.answer_html(part, "small"))


def set_downloads(dice: DiceSet) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        download("Dice as CSV", "dice.csv", partial(set_csv, dice))
        download("XLSX", "dice.xlsx", partial(set_xlsx, dice))
        sheet = partial(markup.printable, "Faces of the dice", dice)
        download("To print", "dice.html", sheet)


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
    st.session_state["charts"].append(part)  # for Share
    projected = link.is_projected()
    points = chart_sizes.PROJECTED_POINTS if projected else chart_sizes.POINTS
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
    with st.container(key=f"chart-head-{key}", gap=None):
        st.html(head if projected else head + markup.note_html(part.page_note))
        headlines = st.session_state["headlines"]  # the answer may be drawn after the chart
        file = f"{st.session_state['page']}-{key}.png"
        download("PNG", file, lambda: chart_picture(part, " ".join(headlines[-1:])))
    # Validation costs more than everything else on a page; the tests do it instead.
    drawn = Figure(chart_sizes.sized(part, points), _validate=False)
    st.plotly_chart(drawn, key=key, config=_CHART_CONFIG, alt=part.title)
    if projected:  # above the chart, the note would push that below the fold
        note(part.page_note)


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
