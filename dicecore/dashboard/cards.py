"""Pictures that lead to other pages. They are plain links, since a widget for each is slow."""

from collections.abc import Sequence
from html import escape
from urllib.parse import quote

import streamlit as st

from dicecore.charts.colours import GREY
from dicecore.charts.svg import svg
from dicecore.dashboard import link
from dicecore.dashboard.addresses import path_to
from dicecore.questions.description.parts import Card


def draw(cards: Sequence[Card]) -> None:
    st.html(f'<div class="cards">{"".join(map(_card_html, cards))}</div>')


def _card_html(card: Card) -> str:
    """Its picture is an image, since `st.html` strips SVG. Grey words suit either theme."""
    source = quote(svg(card.drawing).replace("<svg", f'<svg color="{GREY}"', 1))
    path = path_to(card.leads_to.page, link.carried(card.leads_to.link))
    return (
        f'<a href="{escape(path)}"><img src="data:image/svg+xml,{source}" alt="">'
        f"<small>{escape(card.game)}</small><b>{escape(card.leads_to.label)}</b></a>"
    )
