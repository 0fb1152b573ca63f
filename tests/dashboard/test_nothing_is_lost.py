"""What a visitor made survives their next step."""

import html
import re
from urllib.parse import parse_qs

import pytest

from dicecore.questions.rolls.distributions import RECIPES
from tests.visiting import field, files_to_save, press, text_of, visit

OWN = "set=own&die=Hi:5+6&die=Mid:3+4&die=Lo:1+2"


def links(app):
    return {link.proto.label: parse_qs(link.proto.query_string) for link in app.get("page_link")}


def menu(app):
    markup = "".join(element.proto.body for element in app.get("html"))
    found = re.findall(r'<a href="/(\w+)\??([^"]*)"', markup)
    return {page: parse_qs(html.unescape(query), keep_blank_values=True) for page, query in found}


def undo(app):
    return app.button(key="undo-it").click().run()


def offer(app):
    bodies = "".join(element.proto.body for element in app.get("html"))
    return "".join(re.findall(r'<p role="status">((?:Cleared|Changed|Undone).*?)</p>', bodies))


def link_of(app):
    return app.session_state["open"]["link"]


def follow(app, page):
    keys = menu(app)[page]
    app.switch_page(f"pages/{page}.py")
    app.query_params.clear()
    app.query_params.update(keys)
    return app.run()


def test_own_dice_and_twice_survive_the_menu():
    app = follow(follow(visit(f"tournament?{OWN}&rolls=2"), "matchup"), "picker")
    assert field(app, "rival").options == ["Hi", "Mid", "Lo"]
    assert field(app, "rolls").value == "2"


@pytest.mark.parametrize(
    ("game", "afterwards"),
    [("seed=a&played=5", "set=efron"), ("game=real&tally=hv", "set=grime&game=real&tally=hv")],
)
def test_the_menu_returns_to_a_game_and_to_a_tally_even_after_other_dice(game, afterwards):
    app = follow(visit(f"play?set=grime&{game}"), "tournament")
    assert menu(app)["play"] == parse_qs(f"set=grime&{game}")
    field(app, "set").set_value("efron").run()
    assert menu(app)["play"] == parse_qs(afterwards)


def test_house_rules_survive_the_menu_and_a_look_at_other_rules():
    app = follow(visit("risk_round?rules=house&ties=attacker&attack_sides=8"), "risk_battle")
    assert field(app, "ties").value == "attacker"
    field(app, "rules").set_value("classic").run()
    assert "72.40%" in text_of(app)
    field(app, "rules").set_value("house").run()
    assert (field(app, "ties").value, field(app, "attack_sides").value) == ("attacker", "8")


def test_own_dice_survive_a_look_at_another_set_but_a_mere_copy_does_not_stick():
    app = visit(f"picker?{OWN}")
    for choice in ("grime", "own"):
        field(app, "set").set_value(choice).run()
    assert app.query_params["die"] == ["Hi:5 6", "Mid:3 4", "Lo:1 2"]

    app = visit("tournament?set=efron")
    for choice in ("own", "grime", "own"):
        field(app, "set").set_value(choice).run()
    assert field(app, "own-text").value.startswith("Red")


@pytest.mark.parametrize("page", ["tournament", "picker", "play"])
def test_own_dice_can_be_downloaded_and_passed_on(page):
    app = visit(f"{page}?{OWN}&rolls=2&seed=a&played=20")
    passed = [link for label, link in links(app).items() if "→" in label and "Matchup" not in label]
    assert passed == [parse_qs(f"{OWN}&rolls=2")] * 2
    assert "dice.csv" in files_to_save(app)


def test_a_typed_seed_survives_picking_a_die_and_a_drawn_one_does_not():
    app = press(press(visit("play?seed=club"), "Pick Red"), "Roll 10")
    field(app, "pick-0").set_value("Blue").run()
    assert field(app, "seed").value == "club" and "After" not in text_of(app)

    app = press(visit("play?pick=Red"), "Roll 10")
    field(app, "pick-0").set_value("Blue").run()
    assert field(app, "seed").value == ""


@pytest.mark.parametrize(
    "stray",
    [
        lambda app: field(app, "pick-0").set_value("Blue").run(),
        lambda app: field(app, "rolls").set_value("2").run(),
        lambda app: field(app, "game").set_value("screen").run(),
        lambda app: field(app, "set").set_value("efron").run(),
        lambda app: press(app, "New game"),
        lambda app: press(app, "Add a second player"),
    ],
)
def test_undo_brings_a_tally_back(stray):
    app = visit("play?set=grime&game=real&tally=hhv")
    stray(app)
    assert "Cleared the tally." in text_of(app) and "After" not in text_of(app)
    assert "you won 1, the house 2" in text_of(undo(app))
    assert link_of(app) == parse_qs("set=grime&game=real&tally=hhv")
    assert "Cleared" not in text_of(app)


def test_armies_typed_in_pieces_are_answered_and_the_battle_can_be_had_back():
    app = visit("risk_battle?ask=follow&tally=1-1")
    for name, typed in [("attackers", "1"), ("attackers", "16"), ("defenders", "12")]:
        field(app, name).input(typed).run()
    assert "15 against 12" in text_of(app)
    assert "9 against 7" in text_of(undo(app))
    assert (field(app, "attackers").value, field(app, "defenders").value) == ("11", "8")


@pytest.mark.parametrize(
    ("link", "slip", "words"),
    [
        ("play?pick=Red&seed=a&played=5", "New game", "Cleared the score."),
        ("risk_battle?ask=follow&tally=roll&seed=a", "Start again", "Cleared the tally."),
        ("distributions?roll=d4&roll=2d7", "Remove the last", "Changed your rolls."),
        ("distributions?roll=2d7", ("recipe", next(iter(RECIPES))), "Cleared your rolls."),
        ("matchup?a=d20&b=d4", ("b", "d6"), ""),
        ("matchup?a=(2d6%2B3", "(2d6+3)", "Changed your roll."),
        ("program?code=output d4%0Aoutput d6", ("code", "output 1"), "Changed your program."),
        ("program?code=output d4%0Aoutput d6", ("code", "output d4\noutput d8"), ""),
        ("risk_round?rules=house&ties=attacker", ("rules", "dutch"), "Cleared your house rules."),
        ("risk_round?rules=house&ties=attacker", ("ties", "defender"), ""),
        (f"tournament?{OWN}", ("set", "efron"), "Cleared your dice."),
        (f"tournament?{OWN}", ("own-text", "P: 1 2\nQ: 3 4"), "Changed your dice."),
        ("designer?task=wishes&wishes=A beats B", "B beats A", "Changed your wishes."),
        ("play?game=real&tally=hv", "Tie", ""),
    ],
)
def test_undo_is_offered_for_what_is_lost_and_restores_the_link(link, slip, words):
    app = visit(link)
    before = link_of(app)
    if isinstance(slip, str):
        next(b for b in app.button if re.sub(r"[\\\u2060]", "", b.label) == slip).click().run()
    else:
        field(app, slip[0]).set_value(slip[1]).run()
    assert link_of(app) != before and offer(app) == words
    if words:
        assert link_of(undo(app)) == before and not offer(app)


def test_a_tally_made_since_a_loss_survives_its_undo():
    app = press(press(visit("play?game=real&tally=hhv"), "New game"), "Tie")
    assert [link_of(undo(app))["tally"] for _ in range(3)] == [["hhv"], ["t"], ["hhv"]]


def test_losses_are_undone_in_turn():
    app = visit("distributions?roll=d4&roll=d5&roll=d7")
    press(press(app, "Remove the last"), "Remove the last")
    assert [len(link_of(undo(app))["roll"]) for _ in range(2)] == [2, 3]


def test_a_game_that_the_menu_replaced_can_be_had_back():
    app = follow(visit("play?set=grime&seed=a&played=5"), "tournament")
    field(app, "set").set_value("efron").run()
    assert offer(follow(app, "play")) == "Cleared the score."
    assert link_of(undo(app)) == parse_qs("set=grime&seed=a&played=5")


@pytest.mark.parametrize(
    ("dice", "kept"),
    [
        ("Hi: 5 6\nMid: 3 4\nLo: 0 2", True),
        ("Hi: 5 6\nMid: 3 4\nLo: 1 2\nLeast: 0 0", True),
        ("Hi: 5 6\nMid: 3 5\nLo: 1 2", False),
        ("Hi: 5 7\nMid: 3 4\nLo: 1 2", False),
        ("Hi: 2 6\nMid: 3 4\nLo: 8 9", False),
    ],
)
def test_a_tally_outlives_an_edit_to_dice_that_are_not_in_play(dice, kept):
    app = visit(f"play?{OWN}&pick=Mid&game=real&tally=hhv")
    before = link_of(app)
    field(app, "own-text").set_value(dice).run()
    assert link_of(app)["die"] != before["die"]
    assert ("you won 1, the house 2" in text_of(app)) == kept
    assert not offer(app) if kept else link_of(undo(app)) == before


def test_a_tally_outlives_making_its_set_ones_own():
    app = visit("play?set=grime&pick=Blue&game=real&tally=hhv")
    field(app, "set").set_value("own").run()
    assert "you won 1, the house 2" in text_of(app) and link_of(app)["pick"] == ["Blue"]


def test_a_score_does_not_outlive_its_dice():
    app = visit("play?set=multiplayer&size=9&pick=I&seed=a&played=30")
    field(app, "size").set_value("5").run()
    assert "After" not in text_of(app) and not app.error


@pytest.mark.parametrize(
    ("link", "name", "value"),
    [
        ("distributions", "target", "15+"),
        ("risk_battle", "attackers", "d6"),
        ("risk_battle", "confidence", "1,5"),
        ("picker?set=multiplayer&size=9&rival=I", "size", "4"),
        ("play?set=grime&pick=Red&pick=Blue", "pick-1", "Red"),
    ],
)
def test_a_bad_edit_is_kept_with_a_message_that_does_not_blame_the_link(link, name, value):
    app = visit(link)
    field(app, name).set_value(value).run()
    assert field(app, name).value == value
    assert app.error and not re.search("link", app.error[0].value)
