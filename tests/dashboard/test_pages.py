"""Each page through Streamlit's AppTest."""

import json

import pytest
from plotly.graph_objects import Figure

from tests.visiting import field, press, text_of, visit


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("", "57.31%"),
        ("distributions", "3d6 averages 10.5 and 4d6kh3 averages 12.24"),
        (
            "distributions?roll=3d6&roll=4d6kh3&mode=at_least&target=18",
            "18 or more is 0.46% with 3d6",
        ),
        ("distributions?roll=1000d6&roll=d6!&mode=at_most", "1000d6 averages 3,500"),
        ("distributions?roll=d20%2B5+>=+15", "Succeeds 55% of the time"),
        ("distributions?roll=7&roll=d{1,1000000}", "7 averages 7"),
        ("distributions?roll=1d20cs20%2B5&dialect=roll20", "averages 15.5"),
        (
            "distributions?roll=1d20cs20%2B5",
            "In Roll20 it means something else, and averages 15.5.",
        ),
        ("distributions?roll=/r+1d8+radiant", "radiant averages 4.5"),
        ("distributions?roll=/r+1d20>15", "As Roll20 reads it"),
        ("distributions?roll=d66", "one die for each, and this averages 38.5"),
        ("distributions?roll=4d6+keep+highest+3", "averages 12.24"),
        ("distributions?roll=output+[highest+1+of+2d20]+5", "averages 18.83"),
        ("matchup?a=9d4&b=6d6", "0.5731441"),
        ("matchup?a=2d6+3&b=2d6%2B3", "An even match"),
        ("matchup?a=1&b=2", "2 beats 1, winning 100%"),
        ("matchup?a=100d100&b=50d100kh25", "winning >99.99%"),
        ("matchup?a=output+[explode+d6]", 'set "explode depth" to 5'),
        ("program", "The highest average is 13, for “2d6+6”"),
        ("program?code=output+d8&target=3&mode=at_most", "3 or under is 37.5%"),
        ("program?code=output+d{}+output+[explode+d4]", "cut short at a depth of 2"),
        ("program?code=loop+N+over+{1..200}{output+dN}&from=193", "Outputs 193 to 198 of 200"),
        ("program?code=loop+N+over+{1..4}{output+dN}&view=loop&target=3", "3 or more is 50%"),
        ("program?code=loop+A+over{1..8}{loop+B+over{2,4}{output+AdB}}&view=loop", "is 20, for"),
        ("program?code=loop+N+over+{1..200}{output+dN}&view=contest&a=6&b=2", "winning 75%"),
        ("program?code=output+d6&view=contest", "The average is 3.5"),
        ("risk_round?attack=3&defend=2", "Only the attacker3.60%280"),
        ("risk_round?attack=3&defend=3", "17871/46656"),
        ("risk_round?attack=1&defend=1&rules=zombies", "58.33%"),
        ("risk_round?rules=dutch", "defender's best number of dice"),
        ("risk_round?rules=house&attack_sides=8", "63.69%"),
        ("risk_battle?attackers=10&defenders=8&rules=classic", "72.40%"),
        ("risk_battle?attackers=10&defenders=10&rules=dutch", "45.29%"),
        ("risk_battle?attackers=1&defenders=1&rules=dutch", "41.67%"),
        ("risk_battle?attackers=20&defenders=10&stop_at=5&full_dice=0", "87.70%"),
        ("risk_battle?attackers=20&path=3->5->2->4", "all 4 territories 82.02%"),
        ("risk_battle?attackers=5&defenders=50&confidence=80", "80% (your aim)5354"),
        ("risk_battle?attackers=2000&defenders=1", "1 defender >99.99%"),
        ("risk_battle?attackers=1&defenders=2000", "2,000 defenders under 1 in a billion"),
        (
            "risk_battle?attackers=30&defenders=15&rules=house&attack_sides=6&defend_sides=6,6"
            "&max_attack_dice=3&max_defend_dice=3&ties=defender&attack_bonus=1&defend_bonus=1"
            "&defender_chooses=0",
            "69.79%",
        ),
        ("tournament?set=efron", "A → B → C → D → A, each beats the next, winning 66.67% (2/3)"),
        ("tournament?set=rowett&rolls=2", "A → C → B → A"),
        ("tournament?set=go_first", "every pair is evenly matched"),
        ("tournament?set=multiplayer&size=51", "there are more"),
        ("tournament?set=extended_efron&size=12", "66.67%"),
        ("tournament?set=own&die=Hi:+there:-1+9+9&die=Lo:1+2", "Nothing beats Hi: there"),
        ("tournament?set=own&die=A:1", "Add another"),
        ("picker?set=oskar&rival=A&rival=B", "Take G"),
        ("picker?set=multiplayer&size=7&rival=A&rival=D", "No die beats both A and D"),
        ("picker?set=multiplayer&size=7&rival=B&rival=C", "14 of 21 pairs"),
        ("picker?set=grime&rival=Red&rival=Blue&rolls=either", "9 of 10 pairs"),
        ("picker?set=nineteen&rival=A&rival=B&rival=S&projector=1", "969 of 969"),
        ("play?set=grime&pick=Red", "The house takes Olive against Red"),
        ("play?set=grime&pick=Red&seed=a&played=37", "you won 15, the house 22"),
        ("play?set=oskar&pick=A&pick=B&game=real&tally=hhv&tally=t", "Player 1 won 1, the house 2"),
        ("play?set=go_first&pick=A", "The house has no counter"),
        ("designer", "58.33% (7/12)"),
        ("designer?task=cycle&dice=4&faces=6&seconds=20", "66.67% (2/3)"),
        ("designer?task=wishes&wishes=a>b>c>a", "3 dice with 3 faces each grant all 3 wishes"),
        ("designer?task=guarantee&rivals=2", "21 of the 21"),
    ],
)
def test_links_open_on_their_answer_with_valid_charts(link, answer):
    app = visit(link, unfolded=True)
    assert not app.error
    assert answer in text_of(app)
    for chart in app.get("plotly_chart"):
        spec = json.loads(chart.proto.spec)
        assert Figure(spec).data  # Plotly validates every property


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("distributions?roll=999999d999999", "limit of 10,000"),
        ("distributions?roll=", "empty"),
        ("distributions?dialect=troll", "“troll” isn't"),
        ("matchup?a=8d6/2&dialect=roll20", "Round it down or up"),
        ("distributions?mode=sideways", "“sideways” isn't"),
        ("distributions?target=nan", "“nan” isn't"),
        ("distributions?target=1e300", "past the limit"),
        ("distributions?" + "&roll=d6" * 7, "the limit is 6"),
        ("matchup?a=d6/(d2-1)", "divide by zero"),
        ("distributions?roll=output+1+output+2", "2 outputs"),
        ("program?code=", "nothing to show"),
        ("program?code=output+1%0Aoutput+(2", "Line 2, column 8"),
        ("program?code=output+9999999d6", "limit"),
        ("program?z=eJw", "damaged"),
        ("program?view=contest&a=9", "“9” isn't"),
        ("risk_round?attack=9", "“9” isn't"),
        ("risk_round?attack_sides=x", "whole numbers"),
        ("risk_round?attack_sides=100&max_attack_dice=6", "limit"),
        ("risk_battle?attackers=0", "needs 2"),
        ("risk_battle?attackers=2.5", "not 2.5"),
        ("risk_battle?attackers=", "empty"),
        ("risk_battle?defenders=99999", "at most 2,000"),
        ("risk_battle?stop_at=10", "Set it to 9 or less"),
        ("risk_battle?stop_at=10&rules=house", "It is under “Stop-loss"),
        ("risk_battle?confidence=100", "Armies needed"),
        ("risk_battle?rules=nope", "“nope” isn't"),
        ("risk_battle?rules=classic&ties=attacker", "needs House rules"),
        ("risk_battle?path=", "The path is empty"),
        ("risk_battle?confidence=100", "No attack is certain"),
        ("tournament?set=nope", "“nope” isn't"),
        ("tournament?set=multiplayer&size=6", "odd"),
        ("tournament?die=A:1+2.5", "Die 1 of the link: the face “2.5”"),
        ("tournament?set=efron&die=A:1", "own dice"),
        ("picker?rival=Z", "“Z” isn't"),
        ("picker?set=sicherman&rival=A&rival=B", "Leave at least one"),
        ("play?pick=Z", "isn't in this set"),
        ("play?pick=Red&pick=Red", "same die"),
        ("play?seed=" + "x" * 101, "seed is longer"),
        ("play?played=x", "number of rolls"),
        ("play?played=5", "without a seed"),
        ("play?game=real&tally=hxh", "tally"),
        ("designer?faces=2", "Impossible"),
        ("designer?task=wishes&wishes=a>b;b>a", "contradicts"),
        ("?projector=maybe", "“maybe” isn't"),
    ],
)
def test_a_bad_link_gets_a_message(link, cause):
    assert cause in text_of(visit(link))


def test_an_ambiguous_roll_keeps_its_text_and_offers_both_readings():
    app = visit("matchup")
    field(app, "a").set_value("2d6ro<2").run()
    assert field(app, "a").value == "2d6ro<2" and app.error
    app.button(key="repair-a-1").click().run()
    assert "reroll any 1 once" in text_of(app) and not app.error


def test_another_reading_is_one_press_away_and_leaves_the_other_roll_as_it_was():
    app = visit("matchup?a=1d20cs20&b=d20>15")
    app.button(key="offer-a-0").click().run()
    assert field(app, "a").value == "roll20: 1d20cs20" and "dialect" not in app.query_params
    assert "succeed if the result is more than 15" in text_of(app)


def test_a_roll_that_table_tops_disagree_on_is_offered_each_way():
    app = visit("distributions?roll=/r+1d20r1=1%2B5")
    assert "different ways" in text_of(app)
    app.button(key="repair-roll-0-1").click().run()
    assert "averages 15.98" in text_of(app) and not app.error


def test_a_refused_edit_keeps_the_dice_and_the_text():
    app = visit("tournament?set=own&die=High:5&die=Low:1")
    app.text_area[0].set_value("High, 5, 5\nLow, 2.5, 1").run()
    assert "Row 2" in text_of(app) and "Nothing beats High" in text_of(app)
    assert app.text_area[0].value == "High, 5, 5\nLow, 2.5, 1"
    app.text_area[0].set_value("High, 5, 5\nLow, 25, 25").run()
    assert "Nothing beats Low" in text_of(app) and not app.error


def test_each_visitor_gets_their_own_seed():
    seeds = set()
    for _ in range(2):
        app = press(visit("play?pick=Red"), "Finish the match")
        assert "After 20 rolls" in text_of(app)
        seeds.add(field(app, "seed").value)
    assert len(seeds) == 2


def test_play_keeps_its_secret_until_the_match_is_over():
    app = visit("play?seed=a")
    for tap in ("Pick Blue", "Roll 10", "Roll 1", "Finish the match"):
        assert not app.get("plotly_chart") and not app.get("page_link")
        assert "%" not in text_of(app) and "pairs of rivals" not in text_of(app)
        press(app, tap)
    assert "the match, " in text_of(app) and "Yellow beats Blue 66.67% (2/3)" in text_of(app)
    assert app.get("plotly_chart")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("4d6kh3", "4d6kh3 averages 12.24"),
        ("9d4+VS.+6d6", "9d4 beats 6d6, winning 57.31%"),
        ("d6vsd4", "d6 beats d4, winning 58.33%"),
        ("d6%2B1+versus+d6", "d6+1 beats d6, winning 58.33%"),
        ("d6+%23+Canvs", "Canvs averages 3.5"),
        ("output+2d6", "average is 7"),
        ("2d6r1", "it means something else"),
        ("d6+vs", "one roll on each side"),
        ("d6+vs+d8+vs", "one roll on each side"),
        ("d6+vs+d8+vs+d10", "229/480"),
        ("d20%2Bfire", "“fire” has no value"),
    ],
)
def test_the_home_box_answers_or_says_why_not(typed, text):
    assert text in text_of(visit(f"?ask={typed}"))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("a=8d4kh4x&b=2d6r<3&dialect=foundry", "How often the first roll wins"),
        ("a=d20+adv&b=d20", "write advantage out"),
    ],
)
def test_more_or_fewer_dice_are_worked_out_when_unfolded(keys, said):
    app = visit(f"matchup?{keys}")
    assert said not in text_of(app)
    app.session_state["resized"] = True
    assert said in text_of(app.run())
