"""Editing one's own dice: as text, as a table, or from a file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from dicecore.dashboard import link, show
from dicecore.dashboard.computing.cached import worked_out
from dicecore.dashboard.inputs import table_switches
from dicecore.dashboard.inputs.binding import bound_to, fresh_key, store
from dicecore.errors import DiceError
from dicecore.questions.sets.set_fields import OwnDice
from dicecore.sets.files.cells import Split, Table, row_of
from dicecore.sets.files.choices import Choices
from dicecore.sets.files.faces import split_faces
from dicecore.sets.files.reading import FILE_TYPES, Verdict, judged, read_table
from dicecore.sets.files.writing import face_list, guarded, set_text

Row = dict[str, str | None]

_TOOLS = {"text": "Text", "table": "Table", "file": "Upload"}


@dataclass
class _Draft:
    """The last edit as it was made, and its fate. A refused edit leaves the set as it was."""

    made_for: Sequence[str] | None  # the link's dice
    text: str | None = None
    rows: list[Row] | None = None
    problem: str = ""
    read: tuple[Table, Verdict] | None = None
    table: tuple[str, list[Row]] | None = None  # its key, and the rows that its edits start from


def editor(field: OwnDice) -> None:
    draft = _draft(field)
    tool = st.segmented_control(
        "Edit them",
        list(_TOOLS),
        format_func=_TOOLS.__getitem__,
        default="text",
        required=True,
        key="tool",
    )
    {"text": _text, "table": _table, "file": _upload}[tool](field, draft)
    if tool != "file":
        st.button("Use these dice")  # any tap sends what is typed
    if draft.problem:
        show.problem(f"{draft.problem} Your dice are unchanged.")
    if draft.read:
        table, verdict = draft.read
        show.note(verdict.read_back and f"Read as {verdict.read_back}")

        def choose(choices: Choices) -> None:
            _apply(field, lambda: table, choices, text=draft.text, rows=draft.rows)

        table_switches.draw(table, verdict, choose)


def _draft(field: OwnDice) -> _Draft:
    drafts: dict[str, _Draft] = link.while_open("drafts", dict)
    dice = link.state().get(field.key)
    if field.key not in drafts or drafts[field.key].made_for != dice:
        drafts[field.key] = _Draft(dice)
    return drafts[field.key]


def _apply(
    field: OwnDice,
    read: Callable[[], Table],
    choices: Choices | None = None,
    *,
    text: str | None = None,
    rows: list[Row] | None = None,
) -> None:
    draft = _draft(field)
    draft.text, draft.rows, draft.read = text, rows, None
    if rows is None:
        draft.table = None
    try:
        table = read()
        verdict = worked_out(judged, table, choices or Choices())
        draft.read = table, verdict
        if verdict.problem:
            raise verdict.problem
        store(field, verdict.dice, by_hand=text is not None or rows is not None)
    except DiceError as error:
        draft.problem = str(error)
    else:
        draft.made_for, draft.problem = link.state()[field.key], ""


def _text(field: OwnDice, draft: _Draft) -> None:
    def typed(text: str) -> None:
        _apply(field, lambda: worked_out(read_table, text), text=text)

    text = draft.text
    if draft.rows is not None and draft.problem:
        text = "\n".join(f"{row.get('Name') or ''}: {row.get('Faces') or ''}" for row in draft.rows)
    elif text is None:
        text = worked_out(set_text, field.value)
    label = "Type or paste: one die a line, name first"
    st.text_area(label, text, height=170, **bound_to("own-text", text, typed))


def _table(field: OwnDice, draft: _Draft) -> None:
    import pandas as pd

    if draft.table is None or draft.table[0] not in st.session_state:
        shown: list[Row] = [{"Name": n, "Faces": face_list(die)} for n, die in field.value.items()]
        draft.table = fresh_key("own-table"), draft.rows or shown
    key, start = draft.table

    def edited() -> None:
        if edits := st.session_state.get(key):
            changed = [row | edits["edited_rows"].get(i, {}) for i, row in enumerate(start)]
            kept = [row for i, row in enumerate(changed) if i not in edits["deleted_rows"]]
            rows = [row for row in kept + edits["added_rows"] if any(row.values())]
            _apply(field, lambda: _read_rows(rows), rows=rows)

    st.data_editor(
        pd.DataFrame(start, columns=["Name", "Faces"]),
        key=key,
        num_rows="dynamic",
        hide_index=True,
        alt="Your dice",
        on_change=edited,
    )


def _read_rows(rows: Sequence[Row]) -> Table:
    """Whatever is under Faces is faces, but one long number may be several."""
    read = []
    for number, row in enumerate(rows, 1):
        faces = split_faces(row.get("Faces") or "")
        split = Split.COLON if len(faces) == 1 and len(faces[0]) > 2 else Split.BRACKET
        read.append(row_of(number, [guarded(row.get("Name") or ""), *faces], split))
    return Table([row for row in read if row.cells], is_download=True)


def _upload(field: OwnDice, draft: _Draft) -> None:
    def uploaded() -> None:
        if file := st.session_state.get("upload"):
            _apply(field, lambda: worked_out(read_table, file.getvalue()))

    label = "One die a row, or one a column under its name"
    st.file_uploader(label, FILE_TYPES, key="upload", on_change=uploaded)
