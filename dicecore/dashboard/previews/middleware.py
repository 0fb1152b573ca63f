"""Serve each page's first HTML with its preview, and its card beside it as PAGE.png."""

import asyncio
import logging
import re
from urllib.parse import parse_qs

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dicecore.dashboard.computing.cached import at_once
from dicecore.dashboard.previews.card import card
from dicecore.dashboard.previews.first_html import with_preview
from dicecore.dashboard.previews.preview import Preview, preview_of
from dicecore.questions import screen
from dicecore.questions.forms.fields import Link, edited
from dicecore.questions.pages import PAGES

# Streamlit's file is the same for every link, so it must be sent whole, and as it is.
_WITHHELD = (b"accept-encoding", b"if-modified-since", b"if-none-match", b"range")
_OF_THE_FILE = (b"accept-ranges", b"content-length", b"content-type", b"etag", b"last-modified")


class Previews:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        # One card at a time. The others wait without a thread, and pages need those.
        self._drawing = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
        is_ours = scope["type"] == "http" and scope["method"] in ("GET", "HEAD")
        found = is_ours and re.fullmatch(
            rf"{re.escape(base)}/(\w*)((?:-plain)?\.png)?", scope["path"]
        )
        if not found or (page := found[1] or "home") not in PAGES:
            return await self._app(scope, receive, send)
        link = parse_qs(scope["query_string"].decode(errors="replace"), keep_blank_values=True)
        if found[2]:
            async with self._drawing:
                picture = await run_in_threadpool(_card, page, link if found[2] == ".png" else None)
            kept = {"cache-control": "public, max-age=3600"}
            return await Response(picture, headers=kept, media_type="image/png")(
                scope, receive, send
            )

        preview = await run_in_threadpool(_preview, page, link)
        start, *pieces = messages = await self._streamlits(scope, receive)
        if start["status"] != 200:
            for message in messages:
                await send(message)
            return None
        html = await run_in_threadpool(
            with_preview,
            b"".join(piece["body"] for piece in pieces).decode(),
            preview,
            _card_address(scope, base, preview),
            _page_address(scope, base),
            shown=not screen.read(link).question,  # a projector has its own layout, and is near
        )
        response = HTMLResponse(html)
        response.raw_headers += [one for one in start["headers"] if one[0] not in _OF_THE_FILE]
        return await response(scope, receive, send)

    async def _streamlits(self, scope: Scope, receive: Receive) -> list[Message]:
        messages: list[Message] = []

        async def keep(message: Message) -> None:
            messages.append(message)

        headers = [header for header in scope["headers"] if header[0] not in _WITHHELD]
        await self._app({**scope, "method": "GET", "headers": headers}, receive, keep)
        return messages


def _preview(page: str, link: Link) -> Preview:
    try:
        return preview_of(page, edited(link, {screen.PROJECTOR: []}))
    except Exception:  # the page itself may yet work
        logging.getLogger(__name__).exception("The preview of a link failed")
        return Preview(page)


def _card(page: str, link: Link | None) -> bytes:
    return at_once(card, Preview(page) if link is None else _preview(page, link))


def _root(scope: Scope, base: str) -> str:
    """Whole, as chats need it. A false header misleads only whoever sent it."""
    headers = Headers(scope=scope)

    def forwarded(what: str, otherwise: str) -> str:
        return headers.get(f"x-forwarded-{what}", "").partition(",")[0].strip() or otherwise

    scheme = "https" if forwarded("proto", scope["scheme"]) == "https" else "http"
    root = forwarded("host", headers.get("host", "")) + (
        base or forwarded("prefix", "").rstrip("/")
    )
    return f"{scheme}://{root}"


def _query(scope: Scope) -> str:
    query = scope["query_string"].decode(errors="replace")
    return f"?{query}" if query else ""


def _page_address(scope: Scope, base: str) -> str:
    return f"{_root(scope, base)}{scope['path'].removeprefix(base)}{_query(scope)}"


def _card_address(scope: Scope, base: str, preview: Preview) -> str:
    if not preview.answer:  # an empty query would ask the page's default question
        return f"{_root(scope, base)}/{preview.page}-plain.png"
    return f"{_root(scope, base)}/{preview.page}.png{_query(scope)}"
