"""An axis on the page: the values that it spans, its ticks, and the pixel of each value."""

from collections.abc import Iterable
from math import ceil, floor, log10

from dicecore.charts.kinds import Axis


class Ruler:
    def __init__(self, axis: Axis, *, backwards: bool = False) -> None:
        self.axis, self.backwards = axis, backwards
        self._places = {value: place for place, value in enumerate(axis.only)}
        self.low, self.high = axis.span or (0.0, 1.0)
        self.start, self.end = 0.0, 1.0  # in pixels

    def number(self, value: float) -> float:
        return self._places[value] if self._places else value

    def hold(self, numbers: Iterable[float]) -> None:
        """Span these, unless the chart has said how wide to be."""
        if self.axis.span:
            return
        every = [*numbers, 0] if self.axis.from_zero else list(numbers)
        low, high = min(every, default=0), max(every, default=0)
        air = 0.03 * (high - low) or 1
        self.low, self.high = 0 if self.axis.from_zero and not low else low - air, high + air

    def at(self, number: float) -> float:
        share = (number - self.low) / (self.high - self.low)
        return self.start + (1 - share if self.backwards else share) * (self.end - self.start)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        ticks: list[tuple[float, str]]
        if self._places:
            ticks = [(place, self._written(value)) for value, place in self._places.items()]
        elif self.axis.ticks is not None:
            ticks = list(self.axis.ticks.items())
        else:
            ticks = [(value, self._written(value)) for value in self._round_values(most)]
        return ticks[:: max(1, ceil(len(ticks) / max(1, most)))]

    def _round_values(self, most: int) -> list[float]:
        least = (self.high - self.low) / max(1, min(most, 9) - 1)
        if self.axis.unit == "whole":
            least = max(least, 1)
        unit = 10.0 ** floor(log10(least))
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n >= least)
        return [step * n for n in range(ceil(self.low / step), floor(self.high / step) + 1)]

    def _written(self, value: float) -> str:
        if self.axis.unit == "percent":
            return f"{100 * value:.6g}%"
        return f"{value:,.15g}" if abs(value) >= 1000 else f"{value:.6g}"
