"""A page's one Save menu: its files, in a row for each thing that they are of.

While it is closed it draws nothing. A file is made only when its button is pressed.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dicecore.charts.kinds import Heatmap, Square
from dicecore.dashboard import show, waiting
from dicecore.dashboard.previews.card import card, chart_picture
from dicecore.dashboard.previews.preview import Preview
from dicecore.display.parts import Answer, Chart, Fractions
from dicecore.errors import DiceError
from dicecore.formats import markup
from dicecore.formats.spreadsheet import csv_bytes, xlsx_bytes
from dicecore.questions.description import parts
from dicecore.sets.files.writing import set_csv, set_xlsx

_BUTTONS = {  # by a file's ending: what its button says, and its type
    "csv": ("CSV", "text/csv"),
    "html": ("Print", "text/html"),
    "png": ("PNG", "image/png"),
    "xlsx": ("XLSX", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


class SaveMenu:
    def __init__(self, page: str) -> None:
        self._page = page
        popover = st.popover("Save", key="save", on_change="rerun")
        self._list = popover.container(key="files", gap=None) if popover.open else None
        self._rows: dict[str, DeltaGenerator] = {}
        self._closed_folds: list[parts.Folded] = []
        # A picture has both, and either may come first.
        self._headline = ""
        self._charts: list[Chart] = []

    def add_answer(self, answer: Answer) -> None:
        if self._list is None:
            return
        self._headline = answer.headline
        self._add(
            "The answer, as a card",
            f"dicecore-{self._page}.png",
            lambda: card(Preview(self._page, answer, *self._charts[:1])),
        )

    def add_files_of(self, part: parts.Part) -> None:
        if self._list is None:
            return
        match part:
            case parts.Plot():
                self._add_chart(part)
            case parts.Listing() if part.file:
                self._add_table(part)
            case parts.Download(what, file, make):
                self._add(what, file, waiting.later(make))
            case parts.DiceFiles(dice):
                to_print = partial(markup.printable, "Faces of the dice", dice)
                self._add("The dice", "dice.csv", partial(set_csv, dice))
                self._add("The dice", "dice.xlsx", partial(set_xlsx, dice))
                self._add("The dice", "dice.html", to_print)

    def add_later(self, closed: parts.Folded) -> None:
        self._closed_folds.append(closed)

    def finish(self) -> None:
        """Looks into the closed folds, which come last since their views may be slow."""
        if self._list is None:
            return
        for fold in self._closed_folds:
            try:
                self._add_all(fold.parts)
            except DiceError as error:
                self._list.html(markup.note_html(f"{fold.title}: {error}"))
        if not self._rows:
            self._list.html(markup.note_html("There is nothing to save here yet."))

    def _add_all(self, placed: parts.Parts) -> None:
        for _, part in placed:
            if isinstance(part, parts.Extra | parts.Folded):
                self._add_all(part.parts)
            else:
                self.add_files_of(part)

    def _add_chart(self, plot: parts.Plot) -> None:
        chart = plot.chart
        if isinstance(chart, Heatmap):
            chart = replace(chart, framed=plot.chosen)
        self._charts.append(chart)
        file = f"{self._page}-{plot.key}.png"
        what = chart.title
        if isinstance(chart, Square):  # two on a page may have the same count, and so one title
            what += f", against {chart.columns.name}"
        self._add(what, file, lambda: chart_picture(chart, self._headline))

    def _add_table(self, listing: parts.Listing) -> None:
        table, what = listing.table, listing.what or listing.table.title
        make = waiting.sheet_of(listing.sheet) if listing.sheet else lambda write: write(table)
        self._add(what, f"{listing.file}.csv", partial(make, csv_bytes))
        if listing.sheet or any(isinstance(title, Fractions) for title in table.columns):
            self._add(what, f"{listing.file}.xlsx", partial(make, xlsx_bytes))

    def _add(self, what: str, file: str, make: Callable[[], bytes]) -> None:
        assert self._list is not None
        if what not in self._rows:
            row = self._list.container(horizontal=True, vertical_alignment="center", gap="xsmall")
            with row:
                show.note(what)
            self._rows[what] = row
        with self._rows[what]:
            download(file, make)


def download(file: str, make: Callable[[], bytes]) -> None:
    label, mime = _BUTTONS[file.rpartition(".")[2]]
    st.download_button(label, make, file, mime, key=f"download-{file}", on_click="ignore")
