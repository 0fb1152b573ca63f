"""A drawing as SVG."""

from collections.abc import Sequence
from html import escape

from dicecore.charts.shapes import Area, Dot, Drawing, Label, Pixel, Shape, Stroke, Tile


def svg(drawing: Drawing) -> str:
    """It shrinks to fit its place."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {drawing.width} {drawing.height}" '
        f'role="img" aria-label="{escape(drawing.title)}" font-family="Source Sans, sans-serif" '
        f'stroke-linejoin="round">{"".join(map(_element, drawing.shapes))}</svg>'
    )


def _element(shape: Shape) -> str:
    colour = escape(shape.colour)
    match shape:
        case Area(points):
            return f'<polygon points="{_listed(points)}" fill="{colour}"/>'
        case Stroke(points, _, width, dashes):
            pattern = f' stroke-dasharray="{" ".join(f"{d:.1f}" for d in dashes)}"' * bool(dashes)
            return (
                f'<polyline points="{_listed(points)}" fill="none" stroke="{colour}" '
                f'stroke-width="{width:.1f}"{pattern}/>'
            )
        case Dot((x, y), radius):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}"/>'
        case Tile((x, y), width, height, radius):
            return (
                f'<rect x="{x - width / 2:.1f}" y="{y - height / 2:.1f}" width="{width:.1f}" '
                f'height="{height:.1f}" rx="{radius:.1f}" fill="{colour}"/>'
            )
        case Label((x, y), text, size, _, anchor, bold):
            weight = ' font-weight="700"' * bold
            return (
                f'<text x="{x:.0f}" y="{y + 0.34 * size:.0f}" font-size="{size:.0f}" '
                f'fill="{colour}" text-anchor="{anchor}"{weight}>{escape(text)}</text>'
            )


def _listed(points: Sequence[Pixel]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
