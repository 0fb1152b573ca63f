"""Where the browser finds each page."""

from urllib.parse import SplitResult, urlencode, urlsplit

import streamlit as st

from dicecore.questions.forms.fields import Link
from dicecore.questions.pages import PAGES

_CLOUD_FRAME = "/~/+"  # Community Cloud's public pages frame the app, which it serves under this


def address_of(page: str, link: Link) -> SplitResult:
    """The public address. It comes from the browser's own, which is right behind any proxy.

    Just after a link is followed, that is still the last page's.
    """
    here = urlsplit(st.context.url or "")
    root = here.path.rstrip("/")
    if root.rpartition("/")[2] in PAGES:
        root = root.rpartition("/")[0]
    root = root.removesuffix(_CLOUD_FRAME)
    path = f"{root}/{'' if page == 'home' else page}"
    return here._replace(path=path, query=urlencode(link, doseq=True))


def path_to(page: str, link: Link) -> str:
    return address_of(page, link)._replace(scheme="", netloc="").geturl()
