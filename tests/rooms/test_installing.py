import re
import tomllib
from pathlib import Path

from platformdirs.unix import Unix

ROOT = Path(__file__).parents[2]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_driver_is_an_extra_which_developers_and_the_image_have():
    extras = tomllib.loads(text_of("pyproject.toml"))["project"]["optional-dependencies"]
    (driver,) = extras["postgres"]
    assert "psycopg" not in text_of("requirements.txt")
    assert driver in text_of("Dockerfile") and "dicecore[postgres]" in extras["dev"]


def test_the_image_keeps_rooms_in_a_volume(monkeypatch):
    monkeypatch.setenv("HOME", "/home/dicecore")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    (volume,) = re.findall(r"^VOLUME (.*)", text_of("Dockerfile"), re.MULTILINE)
    assert Unix("dicecore").user_data_path.is_relative_to(volume)
