"""A `Distribution`'s operators and conveniences. They are built on it, so each loads on use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from dicecore.exact import budget
from dicecore.exact.shown import Shown

if TYPE_CHECKING:
    from dicecore.display.parts import Answer, Chart
    from dicecore.exact.distribution import Distribution, Roll


def _operator(sign: str, *, flipped: bool = False) -> Callable[[Any, "Roll"], "Distribution"]:
    def apply(self: Any, other: "Roll") -> "Distribution":
        from dicecore.exact.operations import combined

        return combined(other, sign, self) if flipped else combined(self, sign, other)

    return apply


class Methods(Shown):
    """Each side of an operator is rolled by itself: `d6 + d6` is two dice, and `2 * d6` one."""

    __slots__ = ()
    __array_ufunc__ = None  # so that NumPy's integers leave the arithmetic to us

    __add__, __radd__ = _operator("+"), _operator("+", flipped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", flipped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", flipped=True)
    __floordiv__, __rfloordiv__ = _operator("//"), _operator("//", flipped=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", flipped=True)
    __mod__, __rmod__ = _operator("%"), _operator("%", flipped=True)
    __matmul__, __rmatmul__ = _operator("@"), _operator("@", flipped=True)

    def __neg__(self) -> "Distribution":
        return 0 - self

    def __abs__(self) -> "Distribution":
        return self.map(abs)

    def map(self: Any, f: Callable[[int], "Roll"]) -> "Distribution":
        """`f` takes the outcome, and gives a whole number, a truth value or another roll."""
        from dicecore.exact.operations import joint

        return joint(f, self)

    def given(self: Any, test: Callable[[int], object]) -> "Distribution":
        """The roll, when its outcome is known to pass the test."""
        from dicecore.exact.operations import given

        return given(self, test)

    def sample(self: Any, n: int, seed: int | str | None = None) -> list[int]:
        """`n` random rolls. The same seed gives the same ones."""
        from dicecore.exact.operations import sample

        return sample(self, n, seed)

    def to_pandas(self: Any) -> Any:
        """A DataFrame with a row for each total. `fraction` is exact; the others are floats."""
        from dicecore.exact.summary import data_frame

        return data_frame(self)

    @budget.budgeted
    def plot(self) -> Any:
        """A Plotly figure."""
        from dicecore.charts.plotly_json import titled_figure

        return titled_figure(self._chart(), self._answer().details)

    def _answer(self: Any) -> "Answer":
        from dicecore.exact.summary import in_a_line

        return in_a_line(self)

    def _chart(self: Any) -> "Chart":
        from dicecore.exact.histogram import histogram
        from dicecore.exact.tally import Tally

        return histogram("How the totals fall", {"Roll": Tally(self)})
