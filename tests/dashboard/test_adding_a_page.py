"""Follow docs/adding-a-page.md, with its own code."""

import re
import shutil
import sys
from ast import literal_eval
from pathlib import Path

import pytest

from dicecore.dashboard.previews.preview import preview_of
from dicecore.questions import pages, rolls
from dicecore.questions.gist import gist
from tests import visiting
from tests.asking import asked
from tests.visiting import field, files_to_save, text_of, visit

GUIDE = Path(__file__).parents[2] / "docs/adding-a-page.md"


@pytest.fixture(autouse=True)
def sixes(tmp_path, monkeypatch):
    module, script, line = re.findall(r"```python\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)
    (tmp_path / "sixes.py").write_text(module, "utf-8")
    monkeypatch.setattr(rolls, "__path__", [*rolls.__path__, str(tmp_path)])
    shutil.copytree(visiting.APP.parent / "pages", tmp_path / "pages")
    (tmp_path / "pages/sixes.py").write_text(script, "utf-8")
    monkeypatch.setattr(visiting, "APP", shutil.copy(visiting.APP, tmp_path))
    monkeypatch.setattr(pages, "MODULES", pages.MODULES | literal_eval(f"{{{line}}}"))
    yield pages.PAGES["sixes"]
    del sys.modules["dicecore.questions.rolls.sixes"]


def test_the_page_answers_follows_edits_and_is_in_the_menu():
    app = visit("sixes")
    assert "671/1296" in text_of(app)  # de Méré's bet
    assert "91/216" in text_of(field(app, "dice").set_value("3").run())
    refused = text_of(field(app, "dice").set_value("many").run())
    assert "isn't a number" in refused and "It is under “Number of dice”" in refused
    assert any('href="/sixes"' in html.proto.body for html in visit("matchup").get("html"))


def test_its_folded_table_is_in_the_save_menu_which_has_no_buttons_while_closed():
    app = visit("sixes?dice=2")
    assert not app.get("download_button")
    assert b"25/36" in files_to_save(app)["sixes.csv"]()


def test_a_preview_has_its_answer_and_chart_and_works_out_nothing_else(monkeypatch):
    monkeypatch.delattr("dicecore.questions.rolls.sixes.table")
    preview = preview_of("sixes", {"dice": ["2"]})
    assert "11/36" in preview.answer.headline and preview.chart.title == "How many sixes"
    assert gist("sixes", {"dice": ["2"]}).answer == preview.answer
    assert asked("sixes?dice=2") == 2
