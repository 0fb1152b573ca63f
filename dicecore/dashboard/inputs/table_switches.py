"""A table of dice as it was read, with its readings as buttons and its shape as switches."""

from collections.abc import Callable, Collection, Sequence
from html import escape

import streamlit as st

from dicecore.dashboard import show
from dicecore.dashboard.inputs.binding import bound_to
from dicecore.sets.files.cells import Table, slots_of
from dicecore.sets.files.choices import Choices, Shape
from dicecore.sets.files.reading import Verdict
from dicecore.words import shortened

_FIRST, _LAST = 9, 3  # rows or columns on show; titles and totals are at the ends
_CELL = "padding:.15rem .45rem;border:1px solid #8884;white-space:nowrap;"
_LABEL, _LEFT_OUT = "opacity:.7;font-weight:400;", "opacity:.7;text-decoration:line-through;"


def draw(table: Table, verdict: Verdict, choose: Callable[[Choices], None]) -> None:
    for i, reading in enumerate(verdict.readings):
        label = show.literal(reading.label[0].upper() + reading.label[1:])
        st.button(
            f"**{label}**  \n{show.literal(reading.sample)}",
            key=f"reading-{i}",
            on_click=choose,
            args=(reading.choices,),
            width="stretch",
        )
    if not table.rows:
        return
    shape = verdict.shape
    rows, columns = _ends([row.number for row in table.rows]), _ends(list(slots_of(table.rows)))
    with st.expander("How the table is read", bool(verdict.problem) or shape.choices != Choices()):
        st.html(_table_html(table, rows, columns, shape))
        _switches(shape, choose)
        _leave_out("column", columns, shape, choose)
        _leave_out("row", rows, shape, choose)


def _ends(numbers: list[int]) -> list[int]:
    return sorted({*numbers[:_FIRST], *numbers[-_LAST:]})


def _table_html(table: Table, rows: Collection[int], columns: Sequence[int], shape: Shape) -> str:
    def cell(text: object, style: str, tag: str = "td") -> str:
        return f'<{tag} style="{_CELL}{style}">{escape(shortened(str(text), 16))}</{tag}>'

    lines = [cell("", "") + "".join(cell(at, _LABEL, "th") for at in columns)]
    for row in (row for row in table.rows if row.number in rows):
        line = cell(row.number, _LABEL, "th")
        for at in columns:
            is_out = row.place in shape.left_out or f"column {at}" in shape.left_out
            weight = "font-weight:700;" if row.number == shape.header else ""
            line += cell(row.cells.get(at, ""), _LEFT_OUT if is_out else weight)
        lines.append(line)
    return (
        '<div style="overflow-x:auto" tabindex="0" role="region" aria-label="Your table">'
        '<table style="border-collapse:collapse;font-size:.85rem;text-align:center">'
        f"{''.join(f'<tr>{line}</tr>' for line in lines)}</table></div>"
    )


def _switches(shape: Shape, choose: Callable[[Choices], None]) -> None:
    way = shape.choices.dice_in or ("columns" if shape.by_column else "rows")
    st.segmented_control(
        "Dice are in",
        ["rows", "columns"],
        format_func=str.capitalize,
        default=way,
        required=True,
        **bound_to("own-way", way, lambda new: choose(shape.choices.with_(dice_in=new))),
    )
    headed = shape.header is not None
    st.toggle(
        "First row is a header",
        headed,
        **bound_to("own-header", headed, lambda new: choose(shape.choices.with_(header=new))),
    )


def _leave_out(
    word: str, numbers: Sequence[int], shape: Shape, choose: Callable[[Choices], None]
) -> None:
    places = [f"{word} {number}" for number in numbers]
    out = [place for place in places if place in shape.left_out]

    def tapped(now: list[str]) -> None:
        added, back = sorted(set(now) - set(out)), sorted(set(out) - set(now))
        choose(shape.choices.with_(leave_out=added, keep=back))

    st.container().pills(  # the style sheet hides a group of buttons that follows another
        f"Leave out {word}s",
        places,
        format_func=lambda place: place.split()[1],
        selection_mode="multi",
        default=out,
        **bound_to(f"own-{word}s-{abs(hash(tuple(numbers)))}", out, tapped),
    )
