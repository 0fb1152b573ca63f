"""The ways in: the gallery, and names in Home's box."""

import html
import re

import pytest

from dicecore.questions.gist import gist
from dicecore.questions.typed import question_in
from dicecore.rolls.recipes import RECIPES
from tests.visiting import field, press, text_of, visit


def test_every_recipe_and_game_page_has_a_card_with_a_picture():
    page = " ".join(element.proto.body for element in visit("games").get("html"))
    cards = re.findall(r'<a href="([^"]*)"><img src="([^"]*)"', page)
    links = {html.unescape(link) for link, _ in cards}
    assert {f"/distributions?recipe={id}" for id in RECIPES} <= links
    pages = {link.partition("?")[0] for link in links}
    assert {"/risk_battle", "/risk_round", "/tournament", "/picker", "/play", "/room"} <= pages
    assert all(re.search("poly|path|rect", picture) for _, picture in cards)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("yahtzee", "Full house 3.86%"),
        (" Savage  Worlds", "Trait roll"),
        ("risk 10 8", "72.40%"),
        ("Efron’s dice", "66.67%"),
        ("efron", "66.67%"),
        ("pick oskar a b", "Take G"),
    ],
)
def test_the_box_knows_games_by_name(typed, said):
    assert said in gist(*question_in(typed)).answer.headline


def test_a_link_may_hold_a_command_with_plain_spaces():
    assert "10 attackers will conquer 8 defenders 72.40%" in text_of(visit("?ask=risk+10+8"))


def test_home_invites_no_tap_that_it_would_ignore():
    page = text_of(visit("?ask=grime"))
    assert "Who beats whom" in page and "Tap an arrow" not in page


def test_a_near_name_is_not_guessed():
    assert question_in("yatzee") == ("distributions", {"roll": ["yatzee"]})


def test_an_example_is_one_tap_away():
    app = press(visit(""), "risk 10 8")
    assert field(app, "ask").value == "risk 10 8" and "72.40%" in text_of(app)
