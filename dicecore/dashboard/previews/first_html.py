"""Streamlit's empty page, with a link's tags in its head and the answer in its body."""

import re
from html import escape
from importlib.resources import files

from dicecore.charts.sketch.sketching import sketch
from dicecore.charts.svg import svg
from dicecore.dashboard.previews.card import HEIGHT, WIDTH
from dicecore.dashboard.previews.preview import Preview
from dicecore.formats import markup
from dicecore.questions.pages import PAGES
from dicecore.words import shortened

_CSS, _CHECK_BROWSER, _GIVE_WAY = (
    files(__package__).joinpath(name).read_text(encoding="utf-8")
    for name in ("first.css", "too_old.js", "first.js")
)
_TOO_OLD = (
    "This browser is too old to run dicecore. "
    "It needs iOS 17, Safari 17, Chrome 112 or Firefox 121, or later."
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
    first = _body(preview, shown=shown)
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


def _body(preview: Preview, *, shown: bool) -> str:
    """A browser that is too old gets nothing else, so it is always shown there."""
    answer = markup.answer_html(preview.answer) if preview.answer else ""
    picture = svg(sketch(preview.chart, 480, 300, 15)) if preview.chart else ""
    inside = (
        f'<b class="brand">dicecore</b><p class="asked">{PAGES[preview.page].question}</p>'
        f'<p class="needs" role="alert">{_TOO_OLD}</p>'
        f'{answer}{picture}<p class="note loading">Loading the rest…</p>'
    )
    kind = preview.layout if shown else "unwanted"
    return (
        f'<div id="first" class="{kind}"><style>{markup.PARTS_CSS}{_CSS}</style>'
        f"<main>{inside}</main></div>"
        f"<script>{_CHECK_BROWSER}</script><script>{_GIVE_WAY}</script>"
    )
