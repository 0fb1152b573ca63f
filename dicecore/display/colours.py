"""The colours of dice and rolls. Each works on both the light and the dark page."""

from collections.abc import Iterable

from dicecore.charts.colours import BLUE, GREY, ORANGE

PALETTE = [BLUE, ORANGE, "#1aa179", "#cc6fa5", "#9277e8", "#a9a02a", "#2bb3c9", "#e0655c"]
_NAMED = {
    "black": "#30343b",
    "blue": "#2f6fd6",
    "brown": "#8d5a2b",
    "cyan": "#22b8cf",
    "gold": "#d4a017",
    "gray": GREY,
    "green": "#23863f",
    "grey": GREY,
    "magenta": "#c52ba8",
    "olive": "#6f7618",
    "orange": "#f08c1a",
    "pink": "#f28cb8",
    "purple": "#8349c9",
    "red": "#d63434",
    "silver": "#c0c4cc",
    "teal": "#0f8080",
    "violet": "#8349c9",
    "white": "#f7f7f7",
    "yellow": "#f0c929",
}
# For each colour of the palette in turn, the named ones that it could be mistaken for.
_LOOKALIKES = [
    {"blue"},
    {"orange", "gold"},
    {"green", "teal"},
    {"pink", "magenta"},
    {"purple", "violet"},
    {"olive"},
    {"cyan"},
    {"red"},
]


def colours_of(names: Iterable[str]) -> dict[str, str]:
    """A die named after a colour gets it; the others go by their place in the set."""
    words = {name: name.lower().removesuffix(" die") for name in names}
    free = [
        colour
        for colour, alike in zip(PALETTE, _LOOKALIKES, strict=True)
        if alike.isdisjoint(words.values())
    ] or PALETTE
    return {
        name: _NAMED.get(word, free[i % len(free)]) for i, (name, word) in enumerate(words.items())
    }


def band_colours(named: int) -> list[str]:
    """From orange for the lowest to blue for the highest, and grey for what lies in no band."""
    scale = ["#b8570a", "#e08a1e", "#f2b75e", "#f3dda8", "#b7d3f5", "#7fb0f0", "#3b82e0", "#1d55a8"]
    picks = ["", "6", "16", "136", "1356", "01356", "013567", "0124567", "01234567"][named]
    return [*(scale[int(pick)] for pick in picks), GREY]
