"""The editor says what it made of the dice that it was given."""

from tests.visiting import field, text_of, visit

TABLE = "Club night\nName,Face 1,Face 2,Total\nRed,4,9,13\nBlue,2,7,9"


def typed(app, text):
    return text_of(field(app, "own-text").set_value(text).run())


def test_typed_dice_are_read_back_until_an_edit_is_refused():
    app = visit("tournament?set=own")
    assert "Read as" not in text_of(app)
    said = "Read as 2 dice of 2 faces; left out: the title “Club night”, the column Total."
    assert said in typed(app, TABLE)
    assert app.query_params["die"] == ["Red:4 9", "Blue:2 7"]
    refused = typed(app, "Normal: 1-6\nBlue: 2, 2, 7")
    assert "Row 1: “1-6”" in refused and "Read as" not in refused


def test_one_tap_settles_two_readings():
    app = visit("tournament?set=own")
    assert "Column 5 holds the sum" in typed(app, "Red,4,4,9,17\nBlue,2,2,7,11")
    assert "die" not in app.query_params
    app.button(key="reading-0").click().run()
    assert app.query_params["die"] == ["Red:4 4 9", "Blue:2 2 7"]
    assert field(app, "own-text").value == "Red,4,4,9,17\nBlue,2,2,7,11"


def test_a_switch_changes_how_the_table_is_read():
    app = visit("tournament?set=own")
    typed(app, "Red,Blue\n4,2\n9,7")
    assert app.query_params["die"] == ["Red:4 9", "Blue:2 7"]
    field(app, "own-header").set_value(False).run()
    assert app.query_params["die"] == ["A:2 4", "B:7 9"]
