"""A chart of who is left standing."""

from collections.abc import Mapping, Sequence

from dicecore.charts.colours import BLUE, ORANGE
from dicecore.charts.kinds import Axis, Bars, Series, percent_axis
from dicecore.display.chances import chance_point
from dicecore.display.numbers import Chance


def survivors(endings: Mapping[tuple[int, int], Chance]) -> Bars:
    wins = {a: chance for (a, d), chance in endings.items() if not d}
    holds: dict[int, Chance] = {}
    for (_, d), chance in endings.items():
        if d:
            holds[d] = holds.get(d, 0) + chance
    lost = "You withdraw" if any(a and d for a, d in endings) else "You lose"
    series = [
        (f"{lost}: defenders left", {-d: chance for d, chance in holds.items()}, ORANGE),
        ("You conquer: attackers left", wins, BLUE),
    ]
    return survivors_chart("Who is left standing", series, "← Defenders left · Attackers left →")


def survivors_chart(
    title: str, series: Sequence[tuple[str, dict[int, Chance], str]], x_title: str
) -> Bars:
    """Defenders count leftwards from zero, as negative numbers."""
    every = {x: chance for _, chances, _ in series for x, chance in chances.items()}
    floor = max(every.values()) / 1000 if len(every) > 40 else 0
    kept = [x for x, chance in every.items() if chance >= floor]
    low, high = min(kept), max(kept)
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if (high - low) / step <= 11)
    ticks = [x for x in range(low, high + 1) if x and x % step == 0]
    trimmed = any(not low <= x <= high for x in every)
    return Bars(
        title,
        note="Very unlikely endings are trimmed from the chart." if trimmed else "",
        series=[
            Series(
                name,
                [chance_point(x, p, f"{abs(x)} left") for x, p in some.items() if low <= x <= high],
                colour,
            )
            for name, some, colour in series
        ],
        x=Axis(x_title, ticks={x: str(abs(x)) for x in ticks}, mirrored=True),
        y=percent_axis(),
        gap=0.15 if high - low < 80 else 0,
        run=1,
    )
