"""Read a link with no Streamlit."""

from importlib import import_module
from urllib.parse import parse_qs

from dicecore.questions.forms.reader import Reading
from dicecore.questions.room import entrance as room

_SUBJECTS = {
    "rolls": "distributions matchup",
    "battles": "risk_battle risk_round",
    "sets": "tournament picker play designer",
}


def keys_of(link):
    return parse_qs(link.partition("?")[2], keep_blank_values=True)


def reading(link):
    page, keys = link.partition("?")[0], keys_of(link)
    module = {"": "home", "program": "programs.program_page"}.get(page) or next(
        f"{subject}.{page}"
        for subject, pages in _SUBJECTS.items()
        if page in pages.split() or page == "room"
    )
    if page == "room":
        return Reading(None, room.read_entry(keys).fields | room.read_dice(keys).fields, {})
    return import_module(f"dicecore.questions.{module}").read(keys)


def asked(link):
    read = reading(link)
    assert not read.problems
    return read.question
