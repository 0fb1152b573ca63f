from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecore import DiceError, best_cycle, guaranteed_set, realize
from dicecore.errors import GaveUpError, ImpossibleError
from dicecore.exact.distribution import faces_of
from dicecore.sets.design import sat
from dicecore.sets.design.wishes import read_wishes


def wins(a, b):
    return sum(x > y for x in faces_of(a) for y in faces_of(b))


@pytest.mark.parametrize(
    ("dice", "faces", "best"),
    [(3, 3, 5), (3, 4, 9), (3, 6, 21), (3, 8, 39), (4, 4, 10), (4, 6, 24), (5, 6, 24), (6, 6, 24)],
)
def test_known_best_cycles(dice, faces, best):
    design = best_cycle(dice=dice, faces=faces)
    ring = list(design.dice.values())
    assert design.proved
    assert [one.total for one in ring] == [faces] * dice
    assert min(wins(ring[i - 1], ring[i]) for i in range(dice)) == best


@pytest.mark.parametrize(("rivals", "size", "most_faces"), [(1, 3, 3), (2, 7, 3), (3, 19, 7)])
def test_guaranteed_sets(rivals, size, most_faces):
    dice = list(guaranteed_set(rivals).dice.values())
    assert len(dice) == size and dice[0].total <= most_faces
    for group in combinations(dice, rivals):
        assert any(all(wins(one, rival) > wins(rival, one) for rival in group) for one in dice)


@settings(max_examples=40)
@given(st.lists(st.sampled_from([1, -1, 0]), min_size=36, max_size=36).filter(any))
def test_realize_grants_every_wish(directions):
    pairs = combinations("abcdefghi", 2)
    edges = [pair[::way] for pair, way in zip(pairs, directions, strict=True) if way]
    dice = realize(edges).dice
    assert all(wins(dice[a], dice[b]) > wins(dice[b], dice[a]) for a, b in edges)


@pytest.mark.parametrize(("text", "faces"), [("a > b > c", 1), ("a beats b; b -> c\nc → a", 3)])
def test_realize_uses_the_fewest_faces(text, faces):
    design = realize(read_wishes(text).wishes)
    assert design.proved and {one.total for one in design.dice.values()} == {faces}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: realize([("A", "B"), ("B", "A")]), "“A beats B” contradicts “B beats A”"),
        (lambda: realize([("A", "A")]), "can't beat itself"),
        (lambda: best_cycle(dice=2, faces=6), "two dice"),
        (lambda: best_cycle(dice=3, faces=2), "three or more faces"),
    ],
)
def test_impossible_wishes_are_named(call, cause):
    with pytest.raises(ImpossibleError, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: realize([]),
        lambda: realize(["AB"]),
        lambda: read_wishes("A likes B"),
        lambda: guaranteed_set(4),
        lambda: best_cycle(dice=3, faces=500),
        lambda: best_cycle(dice=3, faces=3, seconds=0),
    ],
)
def test_bad_requests_are_refused(call):
    with pytest.raises(DiceError):
        call()


def test_running_out_of_time_is_not_a_proof(monkeypatch):
    stages = []
    monkeypatch.setattr(sat, "monotonic", lambda: float("inf") if len(stages) > 1 else 0)
    assert not best_cycle(dice=3, faces=8, progress=stages.append).proved
    with pytest.raises(GaveUpError, match="may still exist"):
        best_cycle(dice=3, faces=8)
