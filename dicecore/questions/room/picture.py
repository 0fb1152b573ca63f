"""A picture of a room: the big screen, and phones in front of it."""

from itertools import cycle

from dicecore.charts.colours import BLUE, GREY, ORANGE, faded, ink_on
from dicecore.charts.shapes import Drawing, Label, Shape, Stroke, box
from dicecore.display.colours import colours_of
from dicecore.sets.named import DiceSet


def room_picture(dice: DiceSet, width: int, height: int) -> Drawing:
    def framed(left: float, top: float, right: float, bottom: float) -> list[Shape]:
        area = box(left, top, right, bottom, faded(GREY, 0.14))
        return [area, Stroke([*area.points, *area.points[:2]], GREY, 3)]

    left, right, foot, middle = 0.14 * width, 0.86 * width, 0.58 * height, width / 2
    shapes = framed(left, 6, right, foot)
    shapes += [
        Label((left + 22, 0.35 * foot), "Room", 24, BLUE, "start", bold=True),
        Label((middle, 0.35 * foot), "vs", 18),
        Label((right - 22, 0.35 * foot), "House", 24, ORANGE, "end", bold=True),
        box(left + 22, 0.62 * foot, middle - 2, 0.8 * foot, BLUE),
        box(middle + 2, 0.62 * foot, right - 22, 0.8 * foot, ORANGE),
    ]
    for place, (name, colour) in zip(range(5), cycle(colours_of(dice).items())):
        x, y = width * (0.14 + 0.18 * place), 0.82 * height
        shapes += framed(x - 20, y - 34, x + 20, y + 34)
        shapes.append(box(x - 13, y - 13, x + 13, y + 13, colour))
        shapes.append(Label((x, y), str(max(dice[name])), 18, ink_on(colour), bold=True))
    return Drawing("A big screen and five phones", width, height, shapes)
