"""Pictures with their words: the card that a chat shows of a link, and a chart to save."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from dicecore.charts.colours import BLUE
from dicecore.charts.kinds import Chart
from dicecore.charts.png import font_of, png
from dicecore.charts.shapes import INK, Dot, Drawing, Label, Shape, box, moved
from dicecore.charts.sketch.sketching import sketch
from dicecore.dashboard.previews.preview import Preview
from dicecore.questions.pages import PAGES
from dicecore.questions.room.picture import room_picture
from dicecore.sets.catalogue import dice_set

WIDTH, HEIGHT = 1200, 630
FONT = next(Path(str(files("streamlit")), "static/static/media").glob("SourceSansVF-Upright*"))
_MARGIN, _TOP, _CHART_WIDTH, _MUTED = 56, 140, 580, "#555c68"
_MOST_LETTERS = 1_000  # more than could fit


def card(preview: Preview) -> bytes:
    picture, room = None, HEIGHT - _TOP - _MARGIN + 20
    if preview.chart:
        picture = sketch(preview.chart, _CHART_WIDTH, room, 22)
    elif preview.page == "room":
        picture = room_picture(dice_set("grime"), _CHART_WIDTH, 380)
    width = WIDTH - 2 * _MARGIN - (_CHART_WIDTH + 30) * bool(picture)
    shapes = [*_heading(PAGES[preview.page].name), *_words(preview, width, room)]
    if preview.chart:  # it says what is trimmed
        note = _lines(preview.chart.picture_note, 19, WIDTH - 2 * _MARGIN, bold=False)
        shapes += (
            Label((_MARGIN, HEIGHT - 20), line + " …" * (len(note) > 1), 19, _MUTED, "start")
            for line in note[:1]
        )
    if picture:
        shapes += (moved(shape, WIDTH - _MARGIN - _CHART_WIDTH, _TOP) for shape in picture.shapes)
    return png(Drawing("", WIDTH, HEIGHT, shapes), FONT)


def chart_picture(chart: Chart, headline: str) -> bytes:
    """A chart to take away, under its title, the page's answer and its note."""
    shapes: list[Shape] = []
    top, width = float(_MARGIN), WIDTH - 2 * _MARGIN
    for text, size, colour, bold in (
        (chart.title, 34, INK, True),
        (headline, 28, INK, False),
        (chart.picture_note, 22, _MUTED, False),
    ):
        for line in _lines(text, size, width, bold=bold):
            shapes.append(Label((_MARGIN, top + size / 2), line, size, colour, "start", bold))
            top += 1.35 * size
    picture = sketch(chart, width, 2 * chart.height, 24)
    shapes += (moved(shape, _MARGIN, top + 16) for shape in picture.shapes)
    return png(Drawing(chart.title, WIDTH, round(top) + picture.height + _MARGIN, shapes), FONT)


def _heading(page: str) -> list[Shape]:
    left, middle = _MARGIN, 74
    return [
        box(0, 0, WIDTH, 12, BLUE),
        box(left, middle - 22, left + 44, middle + 22, BLUE),
        *(Dot((left + 22 + 11 * n, middle - 11 * n), 5, "#ffffff") for n in (-1, 0, 1)),
        Label((left + 60, middle), "dicecore", 40, anchor="start", bold=True),
        Label((WIDTH - _MARGIN, middle), page, 30, _MUTED, "end"),
    ]


def _words(preview: Preview, width: float, height: float) -> list[Shape]:
    """In the largest type that holds them, or else the headline and the start of the rest."""
    said = preview.words
    for size in (68, 56, 48, 42, 36, 30):
        small = max(22, round(0.55 * size))
        head = _lines(said.headline, size, width, bold=True)
        rest = _lines(" ".join(said.details), small, width, bold=False)
        if 1.2 * size * len(head) + 1.3 * small * len(rest) + 20 <= height:
            break
    head = _at_most(head, int(height / (1.2 * size)))
    below = _TOP + 1.2 * size * len(head) + 20
    rest = _at_most(rest, int((_TOP + height - below) / (1.3 * small)))
    return [
        *(
            Label((_MARGIN, _TOP + 1.2 * size * (i + 0.5)), line, size, anchor="start", bold=True)
            for i, line in enumerate(head)
        ),
        *(
            Label((_MARGIN, below + 1.3 * small * (i + 0.5)), line, small, _MUTED, "start")
            for i, line in enumerate(rest)
        ),
    ]


def _at_most(lines: Sequence[str], most: int) -> list[str]:
    return list(lines) if len(lines) <= most else [*lines[: most - 1], "…"][: max(0, most)]


def _lines(text: str, size: int, width: float, *, bold: bool) -> list[str]:
    measure, lines = font_of(FONT, size, bold).getlength, [""]
    for word in text[:_MOST_LETTERS].split():
        if lines[-1] and measure(f"{lines[-1]} {word}") > width:
            lines.append("")
        for piece in [f" {word}"] if measure(word) <= width else word:  # a long word is broken
            if measure((lines[-1] + piece).strip()) > width:
                lines.append("")
            lines[-1] = (lines[-1] + piece).lstrip()
    return list(filter(None, lines))
