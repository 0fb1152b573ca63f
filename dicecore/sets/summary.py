"""A tournament summed up: the cycle to show, and what to say of it."""

from collections.abc import Sequence

from dicecore import limits
from dicecore.display.numbers import with_fraction
from dicecore.display.parts import Answer, Chart
from dicecore.sets.beats_graph import beats_graph
from dicecore.sets.tournament import Tournament, links_of
from dicecore.words import joined

CYCLES_SOUGHT = limits.MAX_CYCLES_SHOWN + 1


def in_brief(tournament: Tournament) -> tuple[Answer, Chart]:
    cycle = main_cycle(tournament)
    return verdict(tournament, cycle), beats_graph(tournament, cycle, seating=cycle)


def main_cycle(tournament: Tournament) -> Sequence[str]:
    return featured_cycle(tournament, tournament.cycles(limit=CYCLES_SOUGHT))


def featured_cycle(tournament: Tournament, cycles: Sequence[Sequence[str]]) -> Sequence[str]:
    """The set's own order where that is a cycle, either way round; else the longest listed."""
    names = tournament.names
    for ring in (names, names[:1] + names[:0:-1]):
        if all(tournament.beats(*link) for link in links_of(ring)):
            return ring
    return cycles[-1] if cycles else ()


def ring_text(cycle: Sequence[str], *, whole: bool = False) -> str:
    shown = cycle if whole or len(cycle) <= 8 else [*cycle[:4], "…", cycle[-1]]
    return " → ".join([*shown, cycle[0]])


def verdict(tournament: Tournament, cycle: Sequence[str]) -> Answer:
    names = tournament.names
    unbeaten = [b for b in names if not any(tournament.beats(a, b) for a in names)]
    safe = f"Nothing beats {joined(unbeaten[:8], 'or')}{', among others' * (len(unbeaten) > 8)}."
    if cycle:
        wins = [tournament.odds(*link).win for link in links_of(cycle)]
        how_often = f"{'at least ' * (len(set(wins)) > 1)}{with_fraction(min(wins))}"
        lead = "These dice go round in a circle" if unbeaten else "No die is best"
        headline = (
            f"{lead}: in {ring_text(cycle)}, each beats the next, winning {how_often} of the time."
        )
        ties = ["With ties, a die needs only to win more often than it loses."] * (min(wins) <= 0.5)
        return Answer(headline, ties + [safe] * bool(unbeaten))
    if len(names) == 1:
        return Answer("One die has nobody to play. Add another.")
    if len(unbeaten) == len(names):
        return Answer("No die beats another: every pair is evenly matched.")
    return Answer(f"These dice have no cycle. {safe}")
