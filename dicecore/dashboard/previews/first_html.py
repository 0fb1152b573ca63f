"""Streamlit's empty page, with a link's tags in its head and the answer in its body."""

import re
from html import escape
from importlib.resources import files

from dicecore.charts.sketch.sketching import sketch
from dicecore.dashboard.previews.card import HEIGHT, WIDTH
from dicecore.dashboard.previews.preview import Preview
from dicecore.display import markup
from dicecore.display.drawing import svg
from dicecore.questions.pages import PAGES
from dicecore.words import shortened

_CSS, _SCRIPT = (
    files(__package__).joinpath(name).read_text(encoding="utf-8")
    for name in ("first.css", "first.js")
)


def with_preview(
    html: str, preview: Preview, card_address: str, address: str, *, shown: bool
) -> str:
    # The style sheet would hold back the first paint, while it shares the line with the scripts.
    html = html.replace(
        '<link rel="stylesheet"', '<link media="print" onload="media=\'all\'" rel="stylesheet"'
    )
    head, _, body = html.partition("<body>")
    before, after = re.split("<title>.*?</title>", head, maxsplit=1)
    first = _body(preview) if shown else ""
    return f"{before}{_tags(preview, card_address, address)}{after}<body>{first}{body}"


def _tags(preview: Preview, card_address: str, address: str) -> str:
    page, said = PAGES[preview.page], preview.words
    title, description = shortened(said.headline, 300), shortened(" ".join(said.details), 300)
    graph = {
        "type": "website",
        "site_name": "dicecore",
        "url": address,
        "title": title,
        "description": description or page.question,
        "image": card_address,
        "image:width": str(WIDTH),
        "image:height": str(HEIGHT),
        "image:alt": title,
    }
    return (
        f"<title>{page.name} · dicecore</title>"
        f'<meta name="description" content="{escape(title)}">'
        '<meta name="twitter:card" content="summary_large_image">'
    ) + "".join(
        f'<meta property="og:{key}" content="{escape(text)}">' for key, text in graph.items()
    )


def _body(preview: Preview) -> str:
    answer = markup.answer_html(preview.answer) if preview.answer else ""
    picture = svg(sketch(preview.chart, 480, 300, 15)) if preview.chart else ""
    inside = (
        f'<b class="brand">dicecore</b><p class="asked">{PAGES[preview.page].question}</p>'
        f'{answer}{picture}<p class="note">Loading the rest…</p>'
    )
    return (
        f'<div id="first" class="{preview.page}"><style>{markup.PARTS_CSS}{_CSS}</style>'
        f"<main>{inside}</main></div>"
        f"<script>{_SCRIPT}</script>"
    )
