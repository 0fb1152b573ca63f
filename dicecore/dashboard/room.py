"""A room on a page. scripts/room.js draws it, and talks to a fragment that draws nothing."""

import secrets
from typing import Any

import streamlit as st
from starlette.routing import Route

from dicecore.dashboard import bridge, link, share, undo
from dicecore.dashboard.joining import route as joining
from dicecore.errors import DiceError, NoSuchRoomError
from dicecore.formats.room_markup import ROOM_CSS
from dicecore.questions.room import entrance, exchange
from dicecore.questions.sets.set_fields import SET_KEYS
from dicecore.rooms.door import Door
from dicecore.rooms.store import Store

_KEY = "room-relay"
_door = Door(Store())


def serve_plain_page() -> Route:
    """For our own server. `streamlit run` takes no routes, so there phones join on this page."""
    share.join_rooms_at(joining.NAME)
    return joining.route(_door)


def _network() -> str:
    return st.context.ip_address or joining.THIS_MACHINE


def _connection() -> str:
    return str(st.session_state.setdefault("connection", secrets.token_hex(8)))


def open_room() -> None:
    """For a button's callback. The secret waits in the session until the browser has it."""
    if (dice := entrance.read_dice(link.state()).question) and not _is_inside():
        try:
            code, secret = _door.open(dice, _network())
        except DiceError as error:
            st.session_state["not opened"] = error
        else:
            _grants()[code] = secret
            link.edit({key: [] for key in SET_KEYS} | {entrance.CODE: [code]})
            undo.dismiss()  # it would lead out of the room


def _is_inside() -> bool:
    """After the first half of a double tap."""
    return any(code in _grants() for code in link.state().get(entrance.CODE, ()))


def why_not_opened() -> DiceError | None:
    error: DiceError | None = st.session_state.pop("not opened", None)
    return error


def _grants() -> dict[str, str]:
    grants: dict[str, str] = st.session_state.setdefault("grants", {})
    return grants


def why_not_entered(code: str) -> NoSuchRoomError | None:
    """Other troubles pass, so the room's own screen tells of them."""
    try:
        with _door.entered(code, "", _network(), _connection()):
            return None
    except DiceError as error:
        return error if isinstance(error, NoSuchRoomError) else None


def list_own(missing: str) -> None:
    """The browser's own rooms, but for one that has turned out to be `missing`."""
    bridge.script("room_list_by_streamlit", "room_list")(key="own-rooms", data={"missing": missing})


def draw(code: str) -> None:
    st.html(f"<style>{ROOM_CSS}</style>")
    bridge.script("room_list", "room", "room_by_streamlit")(key="room")
    _converse(code)


@st.fragment
def _converse(code: str) -> None:
    message = st.session_state.get(_KEY, {}).get("said")
    data: dict[str, Any] = {"channel": "dicecoreRoom", "code": code}
    said = exchange.heard(message) if message and message.get("code") == code else None
    if said and said.secret == _grants().get(code):
        del _grants()[code]
    if code in _grants():
        data["grant"] = _grants()[code]
    elif said:
        # The page may run again for other reasons, and must not make the same move again.
        last: dict[str, Any] = link.while_open("reply", dict)
        if last.get("heard") != message.get("number"):
            device = exchange.Device(
                code,
                _network(),
                share.joining_address(),
                link.is_projected(),
                _connection(),
            )
            try:
                found = exchange.reply(_door, device, said)
            except NoSuchRoomError:
                st.rerun()
            last.clear()
            last |= found | {"heard": message.get("number")}
        data |= last
    bridge.script("relay")(key=_KEY, data=data, on_said_change=lambda: None)
