"""GET gives the page, and each POST to the same address is one exchange with the room."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.parse import urlencode, urlsplit

import streamlit as st
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from dicecore.dashboard import meetup
from dicecore.dashboard.joining.page import entry_page, room_page
from dicecore.errors import DiceError, NoSuchRoomError
from dicecore.questions.pages import OWN_NAMES
from dicecore.questions.room import entrance, exchange
from dicecore.rooms.codes import read_code
from dicecore.rooms.door import Door

NAME = "join"
THIS_MACHINE = "this machine"
_LONGEST_MESSAGE = 16_000  # bytes
_LONGEST_ADDRESS = 400  # characters; it becomes a QR code
_OF_A_PROXY = ("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")
_FRESH = {"cache-control": "no-cache"}  # the script inside must match the server
# Threads of their own, so that a slow store and slow previews don't hold each other up.
_threads = ThreadPoolExecutor(8, "room")


def route(door: Door) -> Route:
    async def respond(request: Request) -> Response:
        # Streamlit has read its settings only by now.
        base = st.get_option("server.baseUrlPath").strip("/")
        if request.path_params["base"] != f"{base}/".lstrip("/"):
            raise HTTPException(404)
        if request.method == "POST":
            return await _exchange(door, request)
        return HTMLResponse(_page(request.query_params.get(entrance.CODE, "")), headers=_FRESH)

    return Route(f"/{{base:path}}{NAME}", respond, methods=["GET", "POST"])


def _page(typed: str) -> str:
    """The same whether or not there is such a room: only an exchange tells, at the door."""
    try:
        return room_page(read_code(typed)) if typed.strip() else entry_page("", "")
    except DiceError as error:
        return entry_page(typed, str(error))


async def _exchange(door: Door, request: Request) -> Response:
    try:
        message = json.loads(await _body(request))
        code = read_code(request.query_params.get(entrance.CODE, ""))
        if not (said := exchange.heard(message)):
            raise HTTPException(400)
        link = _link(str(message.get("address", "")), code)
    except (ValueError, RecursionError, DiceError, ClientDisconnect):
        raise HTTPException(400) from None
    device = exchange.Device(code, _network(request), link, connection=_connection(request))
    found: dict[str, Any]
    try:
        loop = asyncio.get_running_loop()
        found = await loop.run_in_executor(_threads, exchange.reply, door, device, said)
    except NoSuchRoomError as error:
        found = {"missing": str(error)}
    return Response(json.dumps(found), media_type="application/json")


async def _body(request: Request) -> bytes:
    # Another site's page can't send this type, and so can't spend its visitors' allowances.
    if request.headers.get("content-type") != "application/json":
        raise HTTPException(415)
    body = b""
    async for piece in request.stream():
        if len(body := body + piece) > _LONGEST_MESSAGE:
            raise HTTPException(413)
    return body


def _network(request: Request) -> str:
    """Named as Streamlit's page names it, so that the two share their allowances."""
    host = request.client.host if request.client else "::1"
    return THIS_MACHINE if host in ("127.0.0.1", "::1") else host


def _connection(request: Request) -> str:
    """None is named behind a proxy, which may carry many phones on one of its own."""
    if not request.client or any(name in request.headers for name in _OF_A_PROXY):
        return ""
    return f"{request.client.host}:{request.client.port}"


def _link(address: str, code: str) -> str:
    """From the browser's own address, which is right behind any proxy. Only it is shown this."""
    if len(address) > _LONGEST_ADDRESS or not address.isascii():
        raise HTTPException(400)
    here = urlsplit(address)._replace(query=urlencode({entrance.CODE: code}))
    if meetup.address() and here.hostname in OWN_NAMES:
        here = here._replace(netloc=urlsplit(meetup.address()).netloc)
    return here.geturl()
