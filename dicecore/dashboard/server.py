"""Start Streamlit's server on the dashboard.

`python -m dicecore.dashboard.server` takes its address and port from Streamlit's own settings.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from streamlit.web.cli import main_run

import dicecore
from dicecore.dashboard import patches, room
from dicecore.dashboard.previews.middleware import Previews


def serve(settings: dict[str, Any]) -> None:
    package = Path(dicecore.__file__).resolve().parent
    installed = package / "_dashboard"
    home = installed if installed.is_dir() else package.parent
    os.chdir(home)  # where Streamlit looks for .streamlit/
    patches.apply()  # before the first request, which may be a long link
    # Streamlit sends its scripts uncompressed, which is too much for a room on poor Wi-Fi.
    middleware = [Middleware(GZipMiddleware, compresslevel=5), Middleware(Previews)]
    app = st.App(home / "app.py", routes=[room.serve_plain_page()], middleware=middleware)
    # The welcome message asks a host on the internet for our address.
    defaults = {"server.headless": True, "logger.hideWelcomeMessage": True}
    with suppress(KeyboardInterrupt):  # raised again once the server has shut down cleanly
        app.run(config=_from_the_environment() | defaults | settings)


def _from_the_environment() -> dict[str, Any]:
    """The STREAMLIT_* variables, as `streamlit run` reads them. In 1.67, `App.run` doesn't."""
    given = main_run.make_context("run", ["app.py"]).params
    return {
        name.replace("_", "."): value
        for name, value in given.items()
        if name != "target" and value not in (None, ())
    }


if __name__ == "__main__":
    serve({})
