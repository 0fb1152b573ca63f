"""Read a link with no Streamlit."""

from urllib.parse import parse_qs

from dicecore.questions.pages import PAGES


def keys_of(link):
    return parse_qs(link.partition("?")[2], keep_blank_values=True)


def reading(link):
    return PAGES[link.partition("?")[0] or "home"].read(keys_of(link))


def asked(link):
    read = reading(link)
    assert not read.problems
    return read.question
