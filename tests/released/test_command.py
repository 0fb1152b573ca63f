"""The terminal's questions, flags and forms."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest


def dicecore(*words, given=b"", env=None):
    command = [sys.executable, "-X", "importtime", "-m", "dicecore", *words]
    done = subprocess.run(
        command, input=given, capture_output=True, cwd=Path(__file__).parents[2], env=env
    )
    lines = done.stderr.decode().splitlines()
    assert not any("streamlit" in line or "Traceback" in line for line in lines), lines[-9:]
    said = "\n".join(line for line in lines if not line.startswith("import time"))
    return done.returncode, done.stdout.decode(), said


@pytest.mark.parametrize(
    ("question", "answer", "fraction"),
    [
        ("4d6kh3", "averages 12.24", "7/432"),
        ("9d4 vs 6d6", "57.31%", "48679795/84934656"),
        ("risk 3 2", "65.60%", "1445/3888"),
        ("pick oskar A B", "Take G", "5/9"),
        ("run -", "average is 7", "5/36"),
    ],
)
def test_each_question_in_each_form(question, answer, fraction):
    forms = ([], ["--json"], ["--csv"])
    runs = [dicecore(*question.split(), *form, given=b"output 2d6") for form in forms]
    assert [status for status, _, _ in runs] == [0, 0, 0]
    plain, data, sheet = (out for _, out, _ in runs)
    assert answer in plain.splitlines()[0] and "█" in plain
    data, sheet = json.loads(data), list(csv.DictReader(sheet.splitlines()))
    assert answer in data["answer"]
    assert all(detail in " ".join(plain.split()) for detail in data["details"])
    assert any(fraction in row.values() for row in data["rows"])
    assert fraction in ["/".join([*row.values()][-2:]) for row in sheet]
    assert not any("/" in cell for row in sheet for cell in row.values())


def test_a_refusal_and_a_wrong_flag_go_to_standard_error():
    status, out, said = dicecore("4d6kh5")
    assert (status, out) == (1, "") and "character 4" in said
    assert dicecore("3d6", "--nope")[:2] == (2, "")


def test_the_version():
    assert dicecore("--version")[1].startswith("dicecore 0.")
