"""One exchange with a device: it may make a move, and gets the parts of its screen that changed.

Nothing is remembered between two, so a device can go on with any server, at any time.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from dicecore.display.parts import Answer
from dicecore.errors import DiceError, NoSuchRoomError, StoreDownError
from dicecore.formats import markup
from dicecore.formats.room_markup import Button, buttons_html
from dicecore.formats.spreadsheet import csv_bytes
from dicecore.questions.room import board, hosting, phone
from dicecore.questions.room.board import Parts
from dicecore.rooms.door import Door
from dicecore.rooms.rules import Room, Step
from dicecore.rooms.store import identity

# Seconds until the device asks again. A phone that rolls is answered each time anyway.
_BOARD_PACE, _WAITING_PACE, _SLOW_PACE = 0.25, 1.0, 2.5
_LONGEST_MOVE = 2_000  # characters
_REMOVED = Answer("The host has removed you from this room.", ["You can watch the big screen."])


@dataclass(frozen=True, slots=True)
class Device:
    code: str
    network: str  # its address
    link: str  # by which others join
    is_projector: bool = False
    connection: str = ""  # see Door


@dataclass(frozen=True, slots=True)
class Said:
    secret: str
    move: list[str | int] = field(default_factory=list)
    have: Mapping[str, object] = field(default_factory=dict)  # the digest of each part on show
    is_wide: bool = False  # it may be meant as the big screen, so it joins only when asked to


def heard(message: object) -> Said | None:
    match message:
        case {"secret": str(secret), "move": list(move), "have": dict(have), **rest} if (
            len(secret) >= 16
        ):
            readable = all(type(part) in (str, int) for part in move)
            fits = readable and len(json.dumps(move)) <= _LONGEST_MOVE
            return Said(secret, move if fits else ["unreadable"], have, rest.get("wide") is True)
    return None


def reply(door: Door, device: Device, said: Said) -> dict[str, Any]:
    """For dashboard/scripts/room.js. `NoSuchRoomError` is left to the page."""
    who, found = identity(device.code, said.secret), dict[str, Any]()
    try:
        with door.entered(device.code, said.secret, device.network, device.connection) as room:
            joining = not (room.knows(who) or device.is_projector or said.is_wide)
            if said.move == [hosting.DOWNLOAD] and who in room.hosts:
                found["file"] = b64encode(csv_bytes(hosting.results(room))).decode()
            if not joining and ("file" in found or not said.move):
                return found | _screen(room, who, device, said) | _listing(door, room, who)
        try:
            move: list[str | int] = ["join"] if joining else said.move
            door.play(device.code, said.secret, move, device.connection)
        except StoreDownError:
            raise
        except DiceError as error:
            found["problem"] = str(error)
        with door.store.reading(device.code) as room:
            return found | _screen(room, who, device, said) | _listing(door, room, who)
    except NoSuchRoomError:
        raise
    except DiceError as error:
        trouble = Answer(str(error), ["This page keeps trying."])
        parts = {"headline": markup.answer_html(trouble, "muted")}
        return _shown(parts, "phone", _SLOW_PACE, said) | {"again": True}  # the move is not lost


def _listing(door: Door, room: Room, who: str) -> dict[str, Any]:
    """For the browser's list of its rooms."""
    if not room.knows(who):
        return {}
    role = "you host it" if who in room.hosts else "you joined it"
    return {"yours": {"role": role, "seconds": door.store.seconds_left(room.code)}}


def _screen(room: Room, who: str, device: Device, said: Said) -> dict[str, Any]:
    player = room.players.get(who)
    controls = hosting.parts(room, who) if who in room.hosts else {}
    step = f"in-{room.step.name.lower()}"
    if device.is_projector or player is None:
        pace = _BOARD_PACE if device.is_projector or said.is_wide or controls else _SLOW_PACE
        if not (controls or device.is_projector):
            controls = {"steps-on": buttons_html([Button("Play on this screen", ["join"])])}
        return _shown(board.parts(room, device.link) | controls, f"board {step}", pace, said)
    if player.removed:
        parts = {"headline": markup.answer_html(_REMOVED, "muted")}
        return _shown(parts | controls, "phone", _SLOW_PACE, said)
    is_rolling = room.step is Step.ROLL and not room.paused
    pace = _SLOW_PACE if is_rolling else _WAITING_PACE
    return _shown(phone.parts(room, player) | controls, f"phone {step}", pace, said)


def _shown(parts: Parts, layout: str, pace: float, said: Said) -> dict[str, Any]:
    digests = {name: zlib.crc32(html.encode(errors="replace")) for name, html in parts.items()}
    listed = [
        [name, digest, None if said.have.get(name) == digest else parts[name]]
        for name, digest in digests.items()
    ]
    return {"parts": listed, "layout": layout, "pace": pace}
