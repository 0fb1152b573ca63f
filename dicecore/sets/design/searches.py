"""Invent dice to order. `Tournament` checks every design before it is returned."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from time import monotonic

from dicecore import limits
from dicecore.arguments import flat, real, wrong
from dicecore.errors import DiceError, GaveUpError, ImpossibleError
from dicecore.exact import budget
from dicecore.exact.distribution import die
from dicecore.sets.design.orderings import Edge, banded_dice, paley_edges
from dicecore.sets.design.rings import ring_with
from dicecore.sets.design.sat import OutOfTime, Progress
from dicecore.sets.design.wishes import checked_wishes
from dicecore.sets.named import DiceSet, lettered
from dicecore.sets.tournament import Tournament, links_of

PALEY_SIZES = {1: 3, 2: 7, 3: 19}  # rivals, to the fewest dice that can answer any choice of them


@dataclass(frozen=True, slots=True)
class Design:
    dice: DiceSet
    proved: bool
    """For `best_cycle`, that none is stronger; for `realize`, that fewer faces won't do; for
    `guaranteed_set`, that every choice of rivals was checked."""


def _reporter(progress: Progress | None) -> Progress:
    if progress is not None and not callable(progress):
        raise wrong(progress, "progress must be a function such as print, or None")
    return progress or (lambda stage: None)


def best_cycle(
    *, dice: int, faces: int, seconds: float = 20, progress: Progress | None = None
) -> Design:
    """The ring of dice whose weakest link wins most often, or the best found in `seconds`."""
    dice = limits.whole_number(dice, "The number of dice in a cycle", 2, limits.MAX_CYCLE_DICE)
    faces = limits.whole_number(faces, "The number of faces", 1, limits.MAX_DESIGN_FACES)
    deadline, progress = _deadline(seconds), _reporter(progress)
    if dice == 2:
        raise ImpossibleError("Impossible: two dice can't each beat the other. Use three or more.")
    if faces < 3:  # with two faces, a die beats another only if neither of its faces is lower
        raise ImpossibleError("Impossible: a cycle needs dice with three or more faces.")
    best, wins, proved = None, faces**2 // 2, False
    try:
        while not proved:
            progress(f"Looking for a cycle in which each die wins {wins + 1} of {faces**2} rolls")
            if ring := ring_with(dice, faces, wins + 1, deadline):
                best = lettered(ring)
                wins = _verified_weakest_link(best, wins + 1)
            proved = ring is None
    except OutOfTime:
        pass
    if best:
        return Design(best, proved)
    if proved:
        raise ImpossibleError(f"Impossible: no {dice} dice with {faces} faces form a cycle.")
    raise _gave_up(seconds)


def realize(
    edges: Iterable[tuple[str, str]], *, seconds: float = 20, progress: Progress | None = None
) -> Design:
    """Dice with few faces in which each (winner, loser) holds. Other pairs fall as they may."""
    wishes = checked_wishes(flat(edges, 'Give (winner, loser) pairs, as in [("Rock", "Scissors")]'))
    names = list(dict.fromkeys(name for wish in wishes for name in wish))
    numbered = [(names.index(winner), names.index(loser)) for winner, loser in wishes]
    found = _few_faces(len(names), numbered, seconds, _reporter(progress))
    dice = dict(zip(names, map(die, found), strict=True))
    tournament = Tournament(dice)
    _verify(all(tournament.beats(*wish) for wish in wishes))
    # One face fails only where the wishes hold a cycle, and a cycle needs three.
    return Design(dice, len(found[0]) <= 3)


def guaranteed_set(rivals: int, *, seconds: float = 20, progress: Progress | None = None) -> Design:
    """A set in which some die beats any choice of one, two or three rivals."""
    rivals = limits.whole_number(rivals, "The number of rivals", 1, max(PALEY_SIZES))
    size = PALEY_SIZES[rivals]
    dice = lettered(_few_faces(size, paley_edges(size), seconds, _reporter(progress)))
    covered, choices = Tournament(dice).coverage(rivals)
    _verify(covered == choices)
    return Design(dice, True)


def _few_faces(
    dice: int, edges: Sequence[Edge], seconds: float, progress: Progress
) -> list[list[int]]:
    """Try 1, 3, 5… faces. More faces are easier, so a hard count gets only a share of the time."""
    deadline = _deadline(seconds)
    for faces in range(1, limits.MAX_DESIGN_FACES + 1, 2):
        progress(f"Trying {dice} dice with {faces} {'face' if faces == 1 else 'faces'} each")
        share = deadline if faces == 1 else min(deadline, monotonic() + float(seconds) * faces / 60)
        try:
            if found := banded_dice(dice, edges, faces, share):
                return found
        except OutOfTime:
            if monotonic() >= deadline:
                break
    raise _gave_up(seconds)


def _deadline(seconds: float) -> float:
    if not 0 < real(seconds, "The time limit") <= limits.MAX_SEARCH_SECONDS:
        raise DiceError(
            f"The time limit must be above 0 and at most {limits.MAX_SEARCH_SECONDS:,} s."
        )
    budget.open_ended(budget.Searching)
    return monotonic() + float(seconds)


def _gave_up(seconds: float) -> GaveUpError:
    return GaveUpError(
        f"Gave up at the time limit of {float(seconds):g} s. Such dice may still exist: "
        "allow more time, or ask for less."
    )


def _verified_weakest_link(ring: DiceSet, promised: int) -> int:
    tournament, links = Tournament(ring), links_of(list(ring))
    wins = min(int(tournament.odds(a, b).win * ring[a].total * ring[b].total) for a, b in links)
    _verify(wins >= promised)
    return wins


def _verify(holds: bool) -> None:
    if not holds:
        raise RuntimeError("The solver's dice failed their check. This is a fault in dicecore.")
