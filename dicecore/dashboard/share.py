"""Links to hand to other people, as text and as QR codes."""

from html import escape
from urllib.parse import urlsplit

import streamlit as st

from dicecore.dashboard import link, meetup
from dicecore.dashboard.addresses import address_of
from dicecore.dashboard.inputs.binding import bound_to
from dicecore.display.parts import Answer
from dicecore.formats.markup import code_html, note_html
from dicecore.questions.pages import OWN_NAMES
from dicecore.questions.room.entrance import read_entry

_MOST_IN_QR = 1_200  # characters; denser codes don't scan from across a room
_joining_page = "room"


def page_address(page: str) -> str:
    here = address_of(page, link.shared())
    if meetup.address() and here.hostname in OWN_NAMES:
        here = here._replace(netloc=urlsplit(meetup.address()).netloc)  # phones can't use ours
    return here.geturl()


def join_rooms_at(page: str) -> None:
    global _joining_page
    _joining_page = page


def joining_address() -> str:
    """What a room's QR code opens."""
    return page_address(_joining_page)


def choose_address() -> None:
    """Only at the machine itself, since it changes every QR code."""
    at_the_machine = st.context.ip_address is None and address_of("home", {}).hostname in OWN_NAMES
    if not (meetup.address() and at_the_machine):
        return
    found = meetup.candidates(st.get_option("server.port"))
    found = {meetup.address(): "no longer connected"} | found
    if len(found) > 1:
        st.selectbox(
            "If phones can't connect, try another address",
            list(found),
            0,
            format_func=lambda url: f"{url} ({found[url]})",
            filter_mode=None,
            width=420,
            **bound_to("meetup", meetup.address(), meetup.use),
        )


def button(page: str) -> None:
    popover = st.popover("Share", key="share", on_change="rerun")
    in_a_room = page == "room" and read_entry(link.state()).question
    address = joining_address() if in_a_room else page_address(page)
    with popover:
        address_with_code(address, in_view=bool(popover.open))
        st.session_state["sharing"] = st.container(gap="xsmall") if popover.open else None


def offer(answer: Answer) -> None:
    """The answer itself, which outlives a meetup's address."""
    if (place := st.session_state["sharing"]) is None:
        return
    rows = [answer.table.columns, *answer.table.rows] if answer.table else []
    table = [", ".join(map(str, row)) for row in rows]
    text = escape("\n".join([answer.headline, *table, *answer.details]))
    with place:
        st.html(
            f'<div class="take-away"><p tabindex="0">{text}</p>'
            '<button class="plain" aria-live="polite" data-copy>Copy answer</button></div>'
        )


def address_with_code(address: str, *, in_view: bool = True) -> None:
    """The code takes 10 to 150 ms to make, so its place stays empty until it is in view."""
    code = '<div class="code"></div>'
    if len(address) > _MOST_IN_QR:
        code = note_html("This link is too long for a QR code. Copy it instead.")
    elif in_view:
        code = code_html(address)
    st.html(
        f'<div class="share">{code}<p class="address" tabindex="0">{escape(address)}</p>'
        '<button class="plain" aria-live="polite" data-copy>Copy link</button></div>'
    )
