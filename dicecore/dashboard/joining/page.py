"""The page's HTML, with its styles and script inside, so that one request brings it all."""

from html import escape
from importlib.resources import files

from dicecore.formats.markup import PARTS_CSS
from dicecore.formats.room_markup import ROOM_CSS
from dicecore.questions.room import entrance

_DASHBOARD = files("dicecore.dashboard")
_CSS = PARTS_CSS + ROOM_CSS + (_DASHBOARD / "joining" / "page.css").read_text(encoding="utf-8")
_SCRIPT = "\n".join(
    (_DASHBOARD / "scripts" / name).read_text(encoding="utf-8")
    for name in ("room.js", "room_by_fetch.js")
)
_LIST_SCRIPT = (_DASHBOARD / "scripts" / "room_list.js").read_text(encoding="utf-8")
_TOO_OLD = "This browser is too old to play. Update it, or share a neighbour’s phone."


def room_page(code: str) -> str:
    """The form waits out of sight, in case the script finds that there is no such room."""
    return _page(
        f"Room {code}",
        f"""<div id="inside" data-code="{escape(code)}">
<div class="answer muted" id="joining"><p class="headline">Joining room {escape(code)}…</p>
<noscript><p>Turn on JavaScript to play.</p></noscript></div></div>
{_form(code, "", hidden=True)}
<script>{_SCRIPT}</script>
<script>if (!document.querySelector(".room"))
document.querySelector("#joining p").textContent = "{_TOO_OLD}";</script>""",
    )


def entry_page(typed: str, problem: str) -> str:
    return _page("Join a room", _form(typed, problem, hidden=False))


def _form(typed: str, problem: str, *, hidden: bool) -> str:
    return f"""<form {"hidden" * hidden}>
<h2 class="section">Join a room</h2>
<p id="mistake" role="alert">{escape(problem)}</p>
<label for="code">The five letters on the big screen</label>
<input id="code" name="{entrance.CODE}" value="{escape(typed)}" required aria-describedby="mistake"
 autocomplete="off" autocapitalize="characters" autocorrect="off" spellcheck="false">
<button>Join</button>
<a href="room">Or host one</a>
<div class="your-rooms"></div>
</form>
<script>{_LIST_SCRIPT}
listRooms(document.querySelector(".your-rooms"));</script>"""


def _page(title: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="description" content="{escape(entrance.OPENING.headline)}">
<link rel="icon" href="data:,">
<title>{escape(title)} · dicecore</title>
<style>{_CSS}</style></head>
<body><header><h1><a class="brand" href="./">dicecore</a></h1>
<a class="another" href="?">Type another code</a></header>
<main>{body}</main></body></html>"""
