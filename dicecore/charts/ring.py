"""Where a graph's nodes and names stand: on a circle of radius 1, with y upwards."""

from dataclasses import dataclass
from math import cos, inf, sin, tau
from typing import NamedTuple

from dicecore.charts.colours import GREY, needs_outline
from dicecore.charts.kinds import Arrow, Graph
from dicecore.words import told_apart

Spot = tuple[float, float]


class Stroke(NamedTuple):
    width: float
    head: float


class Sizes(NamedTuple):
    """In pixels, for a graph of up to `most_nodes`."""

    most_nodes: float
    node: int
    letters_inside: int  # longer names stand beside their nodes
    thin: Stroke
    thick: Stroke


_SIZES = [
    Sizes(9, 44, 3, Stroke(1.4, 12), Stroke(3.5, 16)),
    Sizes(24, 26, 2, Stroke(1.4, 11), Stroke(1.4, 11)),
    Sizes(inf, 9, 0, Stroke(1.4, 7), Stroke(1.4, 7)),
]


@dataclass(frozen=True, slots=True)
class Ring:
    sizes: Sizes
    spots: dict[str, Spot]
    beside: list[tuple[Spot, str]]  # the names, unless they fit inside their nodes
    reach: float  # from the middle to the picture's edge
    small_type: int | None = None


def arrow_colour(graph: Graph, arrow: Arrow) -> str:
    """A thick arrow takes the colour of its start, unless that would vanish on some page."""
    colour = graph.nodes[arrow.start]
    return colour if arrow.thick and not needs_outline(colour) else GREY


def ring_of(graph: Graph) -> Ring:
    names = list(graph.nodes)
    angles = [tau * i / len(names) for i in range(len(names))]
    spots = {name: (sin(angle), cos(angle)) for name, angle in zip(names, angles, strict=True)}
    sizes = next(sizes for sizes in _SIZES if len(names) <= sizes.most_nodes)
    if all(len(name) <= sizes.letters_inside for name in names):
        return Ring(sizes, spots, [], 1.2)
    if not sizes.letters_inside:  # mere dots: a ring of small labels goes round them
        around = [(1.13 * x, 1.1 * y) for x, y in spots.values()]
        short = told_apart(names, 6 if len(names) <= 32 else 3)
        return Ring(sizes, spots, list(zip(around, short, strict=True)), 1.28, small_type=9)
    clear = sizes.node / 150
    near = [(x, y + (clear if y > 0 else -clear)) for x, y in spots.values()]
    return Ring(sizes, spots, list(zip(near, told_apart(names, 10), strict=True)), 1.45)
