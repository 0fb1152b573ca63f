"""Open a link with Streamlit's AppTest, and read the page as plain text."""

import html
import re
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qs

from streamlit.testing.v1 import AppTest

from dicecore.dashboard import save_menu, show

APP = Path(__file__).parent.parent / "app.py"


def visit(link, *, unfolded=False):
    page, _, query = link.partition("?")
    app = AppTest.from_file(str(APP), default_timeout=60)
    if page:
        app.switch_page(f"pages/{page}.py")
    app.query_params.update(parse_qs(query, keep_blank_values=True))
    with patch.object(show, "folded", _open_fold) if unfolded else nullcontext():
        app.run()
    assert not app.exception
    return app


def _open_fold(title, **_):
    show.heading(title)
    return nullcontext(True)


def field(app, name):
    """The widget that shows this field now."""
    return app.get_by_key(app.session_state["open"]["widgets"][name])


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def text_of(app):
    markup = " ".join(e.proto.body.partition("<style>")[0] for e in app.get("html"))
    alerts = " ".join(alert.value for alert in [*app.error, *app.info])
    return html.unescape(re.sub(r"<[^>]*>", "", markup)) + re.sub("[\\\\\u2060]", "", alerts)


def files_to_save(app):
    """Opens the Save menu, and gives what makes each of its files, by name."""
    offered = {}
    app.session_state["save"] = True
    with patch.object(save_menu, "download", offered.__setitem__):
        app.run()
    assert not app.exception
    return offered
