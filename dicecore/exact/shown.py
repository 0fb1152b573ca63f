"""A result as a line for a prompt, or as its answer and a small chart for a notebook."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from dicecore import limits
from dicecore.exact import budget

if TYPE_CHECKING:
    from dicecore.display.parts import Answer, Chart

T = TypeVar("T")
_WIDTH, _HEIGHT = 480, 280


class Shown:
    """A result that shows itself. What draws is loaded only once something is to be drawn."""

    __slots__ = ()

    def _answer(self) -> "Answer":
        raise NotImplementedError

    def _chart(self) -> "Chart":
        raise NotImplementedError

    def __repr__(self) -> str:
        answer, kind = _if_quick(self._answer), type(self).__name__
        return f"<{kind}: {answer.headline.rstrip('.')}>" if answer else f"<{kind}, not summed up>"

    def _repr_html_(self) -> str | None:
        from html import escape

        from dicecore.charts.sketch.sketching import sketch
        from dicecore.charts.svg import svg

        answer, chart = _if_quick(self._answer), _if_quick(self._chart)
        if not (answer and chart):
            return None
        picture = svg(sketch(chart, _WIDTH, min(_HEIGHT, chart.height), 12))
        small = escape(" ".join([*answer.details, chart.picture_note]).strip())
        return (
            f'<div style="max-width:{_WIDTH}px"><p><b>{escape(answer.headline)}</b></p>'
            f"{picture}<p><small>{small}</small></p></div>"
        )


def _if_quick(make: Callable[[], T]) -> T | None:
    """Showing a result must be quick and never fail, whatever a caller has put in it."""
    try:
        with budget.request(), budget.at_most(limits.EXTRA_WORK):
            return make()
    except (ValueError, TypeError, AttributeError, ArithmeticError):
        return None
