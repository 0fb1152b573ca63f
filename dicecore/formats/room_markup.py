"""HTML for a room's screens. Every piece of text is escaped here.

A control carries the move that it makes, which dashboard/scripts/room.js sends.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.resources import files
from math import ceil
from typing import NamedTuple

from dicecore.display.colours import colours_of
from dicecore.display.parts import Table
from dicecore.exact.distribution import faces_of
from dicecore.formats.markup import code_html, faces_html, heading_html, painted, table_html
from dicecore.rooms.rounds import Score
from dicecore.sets.named import DiceSet

ROOM_CSS = files(__package__).joinpath("room.css").read_text(encoding="utf-8")
_MOST_IN_ONE_COLUMN = 10  # dice, with their votes


class Button(NamedTuple):
    label: str
    move: Sequence[str | int]
    kind: str = "plain"  # or "main"


def _moving(move: Sequence[str | int]) -> str:
    return f'data-move="{escape(json.dumps(move))}"'


def buttons_html(buttons: Iterable[Button], label: str = "") -> str:
    drawn = "".join(
        f'<button class="{one.kind}" {_moving(one.move)}>{escape(one.label)}</button>'
        for one in buttons
    )
    return f'<div class="buttons">{f"<span>{escape(label)}</span>" * bool(label)}{drawn}</div>'


def join_html(code: str, address: str) -> str:
    plain = address.partition("?")[0].partition("://")[2]
    return (
        f'{code_html(address)}<p class="room-code">{escape(code)}</p>'
        f'<p class="note">Scan it, or type this code at {escape(plain)}</p>'
    )


def names_html(title: str, names: Sequence[str]) -> str:
    chips = "".join(f"<li><bdi>{escape(name)}</bdi></li>" for name in names)
    return (
        f'{heading_html(title)}<ul class="names" style="--names:{len(names)}" tabindex="0" '
        f'aria-label="Names">{chips}</ul>'
    )


def ranking_html(title: str, rows: Iterable[tuple[str, str]]) -> str:
    items = "".join(
        f"<li><b><bdi>{escape(name)}</bdi></b> {escape(words)}</li>" for name, words in rows
    )
    return f'{heading_html(title)}<ol class="ranking">{items}</ol>'


def nickname_html(nickname: str) -> str:
    return (
        '<label class="nickname">Nickname, if you like<input autocomplete="off" '
        f'enterkeyhint="done" value="{escape(nickname)}"></label>'
    )


def choices_html(dice: DiceSet, moves: Mapping[str, Sequence[str | int]], chosen: str) -> str:
    """A button for each of these dice, with its faces on it."""
    colours = colours_of(dice)
    return "".join(
        f'<button class="choice" {painted(colours[name])} {_moving(move)} '
        f'aria-pressed="{str(name == chosen).lower()}"><b>{escape(name)}</b>'
        f"{faces_html(dice[name])}</button>"
        for name, move in moves.items()
    )


def votes_html(dice: DiceSet, votes: Mapping[str, int], held: str = "") -> str:
    """Each die's faces, with a bar for its votes. The house has taken the one that is `held`."""
    colours, most = colours_of(dice), max([1, *votes.values()])

    def bar(name: str) -> str:
        count = votes.get(name, 0)
        share = f'<i style="width:{85 * count / most:.0f}%"></i>{count or ""}'
        return f'<span class="bar">{"The house’s" if name == held else share}</span>'

    return '<div class="votes" style="{}">{}</div>'.format(
        _shape_of_votes(dice),
        "".join(
            f"<div {painted(colours[name])}><b>{escape(name)}</b>{faces_html(one)}{bar(name)}</div>"
            for name, one in dice.items()
        ),
    )


def _shape_of_votes(dice: DiceSet) -> str:
    """From these, room.css finds the largest type at which every die fits."""
    columns = 1 if len(dice) <= _MOST_IN_ONE_COLUMN else 2
    faces = max(len(faces_of(one)) for one in dice.values())
    return (
        f"--columns:{columns};--rows:{ceil(len(dice) / columns)};"
        f"--faces:{faces};--letters:{max(map(len, dice))}"
    )


def scores_html(dice: DiceSet, rows: Mapping[str, tuple[str, Score]]) -> str:
    """For each of the room's dice: the house's die against it, and their score as a tug of war."""
    colours = colours_of(dice)

    def chip(name: str) -> str:
        return f'<b class="chip" {painted(colours[name])}>{escape(name)}</b>'

    def tug(score: Score) -> str:
        ties = f'<i class="ties" style="flex-grow:{score.ties}">{score.ties}</i>'
        return (
            f'<span class="tug"><i style="flex-grow:{score.room}">{score.room}</i>'
            f"{ties * bool(score.ties)}"
            f'<i style="flex-grow:{score.house}">{score.house}</i></span>'
        )

    key = '<b class="ties">Ties</b>' * any(score.ties for _, score in rows.values())
    drawn = "".join(chip(name) + tug(score) + chip(house) for name, (house, score) in rows.items())
    return (
        f'<div class="scores" style="--rows:{len(rows)}">'
        f"<b>Room</b><span>{key}</span><b>House</b>{drawn}</div>"
    )


def odds_html(table: Table) -> str:
    return (
        f'<div class="contests" style="--rows:{len(table.rows)}">'
        f"{heading_html(table.title)}{table_html(table)}</div>"
    )


def fold_html(title: str, inside: str) -> str:
    return f"<details name='fold'><summary>{escape(title)}</summary><div>{inside}</div></details>"


def link_html(label: str, address: str) -> str:
    return f'<p><a href="{escape(address)}" target="_blank">{escape(label)}</a></p>'
