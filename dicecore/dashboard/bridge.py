"""The server's end of the page's scripts: it repeats their number, and takes their cell taps."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from urllib.parse import urlencode

import streamlit as st

from dicecore.dashboard import link

OnCell = Callable[[int, int], None]

_KEY = "bridge"
# The others use the first.
_SCRIPTS = ("keeping_up", "steppers", "cells", "examples", "problems", "saving", "top_bar", "undo")


@cache
def script(*names: str) -> Callable[..., object]:
    """These files of `scripts/`, joined into one module. Call the result to put it on the page."""
    folder = files(__package__) / "scripts"
    source = "\n".join((folder / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return st.components.v2.component(names[0], js=source, isolate_styles=False)


def draw(page: str) -> None:
    data = {
        "channel": "dicecoreBridge",
        "page": page,
        "opening": link.opening(),
        "query": urlencode(link.state(), doseq=True),
        "heard": _signal().get("number"),
    }
    # Apart from the data, the scripts never change, and so are sent only once.
    script(*_SCRIPTS)(key="scripts")
    script("relay")(key=_KEY, data=data, on_signal_change=_on_signal)


def take_cells(chart: str, on_cell: OnCell) -> None:
    _charts()[chart] = on_cell


def _charts() -> dict[str, OnCell]:
    return link.while_open("cells", dict)


def _signal() -> dict[str, object]:
    signal = st.session_state.get(_KEY, {}).get("signal")
    return signal if isinstance(signal, dict) else {}


def _on_signal() -> None:
    match _signal().get("cell"):
        case [str(chart), int(row), int(column)] if chart in _charts():
            _charts()[chart](row, column)
