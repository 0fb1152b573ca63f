"""An immutable distribution over whole numbers, held as integer weights."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from math import gcd, lcm, sqrt
from numbers import Integral
from types import MappingProxyType

from dicecore import roll_text
from dicecore.arguments import flat, real, wrong
from dicecore.errors import DiceError
from dicecore.exact import budget, cost
from dicecore.exact.cut_offs import CutOff, Range, either, within
from dicecore.exact.methods import Methods
from dicecore.exact.sizes import check_range, check_size

_NEVER = Fraction(0)
_FEWER_FACES = "Give the die fewer faces."
_FACES_AT_ONCE = 100_000
_WORTH_HOLDING = 20_000  # bytes; smaller results are not tracked one by one


class Distribution(Methods, Mapping[int, Fraction]):
    """Each possible outcome, in rising order, with its exact chance.

    Weights are not reduced, so a die remembers its faces. Equality compares chances.
    """

    __slots__ = ("__weakref__", "_cut_off", "_total", "_weights")
    _weights: dict[int, int]
    _total: int
    _cut_off: CutOff | None

    def __init__(self, weights: Mapping[int, int | Fraction]) -> None:
        if isinstance(weights, Distribution):
            self._weights, self._total, self._cut_off = (
                weights._weights,
                weights._total,
                weights._cut_off,
            )
            return
        if not isinstance(weights, Mapping):
            raise wrong(weights, "Give the ways to roll each face, as in {1: 5, 6: 1}")
        _charge_faces(len(weights), budget.charge)
        if Fraction in map(type, weights.values()):
            weights = _as_ways(weights)
        for number in (*weights, *weights.values()):
            if type(number) is not int and not isinstance(number, Integral):
                raise wrong(number, "Faces must be whole numbers, and weights whole or Fractions")
        if any(ways < 0 for ways in weights.values()):
            raise DiceError("A weight can't be negative. Give the number of ways to roll each.")
        if not any(weights.values()):
            raise DiceError("A die needs at least one face, as in [1, 2, 3].")
        self._weights = {int(face): int(weights[face]) for face in sorted(weights) if weights[face]}
        self._total = sum(self._weights.values())
        self._cut_off = None

    @property
    def weights(self) -> Mapping[int, int]:
        """The ways to roll each outcome, out of `total`."""
        return MappingProxyType(self._weights)

    @property
    def total(self) -> int:
        return self._total

    @property
    def cut_off(self) -> Fraction:
        """A bound on the chance of an explosion that was not followed to its end."""
        return self._cut_off.chance if self._cut_off else _NEVER

    @property
    def mean(self) -> Fraction:
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    @property
    def sd(self) -> float:
        """The standard deviation, which is seldom a fraction."""
        return sqrt(self.variance)

    @property
    def median(self) -> int:
        """The lower, where two outcomes share the middle."""
        return self.quantile(Fraction(1, 2))

    def at_least(self, n: int) -> Fraction:
        n = real(n, "The total")
        return self._share(w for x, w in self._weights.items() if x >= n)

    def at_most(self, n: int) -> Fraction:
        n = real(n, "The total")
        return self._share(w for x, w in self._weights.items() if x <= n)

    def quantile(self, p: Fraction | float) -> int:
        """The lowest outcome whose `at_most` reaches `p`. The float 0.1 means one tenth."""
        if not 0 <= real(p, "A quantile's chance") <= 1:
            raise DiceError(f"A quantile needs a chance from 0 to 1, not {p}.")
        share = Fraction(p) if isinstance(p, int | Fraction) else Fraction(str(p))
        budget.charge(cost.additions(len(self), bits(self)))
        missing = -(-share.numerator * self._total // share.denominator)
        for outcome, ways in self._weights.items():
            missing -= ways
            if missing <= 0:
                return outcome
        raise AssertionError("weights sum to the total")

    def _moment(self, power: int) -> Fraction:
        return self._share(x**power * w for x, w in self._weights.items())

    def _share(self, terms: Iterable[int]) -> Fraction:
        """The sum of up to one term for each outcome, out of the total."""
        budget.charge(cost.additions(2 * len(self), bits(self)) + cost.fractions(1, bits(self)))
        return Fraction(sum(terms), self._total)

    def _lowest_terms(self) -> tuple[tuple[int, int], ...]:
        common = gcd(*self._weights.values())
        return tuple((x, w // common) for x, w in self._weights.items())

    def __getitem__(self, outcome: int) -> Fraction:
        return Fraction(self._weights[outcome], self._total)

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._weights

    def __iter__(self) -> Iterator[int]:
        return iter(self._weights)

    def __reversed__(self) -> Iterator[int]:
        return reversed(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Distribution):
            return self._lowest_terms() == other._lowest_terms()
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._lowest_terms())


Roll = Distribution | str | int  # what Python may give in place of a Distribution


def _as_ways(chances: Mapping[int, int | Fraction]) -> Mapping[int, int | Fraction]:
    if not all(isinstance(chance, Integral | Fraction) for chance in chances.values()):
        return chances  # to be refused for what it holds
    common = 1
    for denominator in {int(chance.denominator) for chance in chances.values()}:
        budget.charge(cost.fractions(1, common.bit_length() + denominator.bit_length()))
        common = lcm(common, denominator)
        check_size(len(chances), common.bit_length())
    ways = {face: int(p.numerator) * (common // int(p.denominator)) for face, p in chances.items()}
    if common > 1 and (total := sum(ways.values())) != common:
        raise DiceError(
            f"These chances add up to {'more' if total > common else 'less'} than 1. "
            "Make them add up to 1, or give whole numbers of ways."
        )
    return ways


@budget.budgeted
def die(faces: Iterable[int]) -> Distribution:
    """One fair die. Faces may repeat and may be negative."""
    if isinstance(faces, Mapping):
        return Distribution(faces)
    copies: Counter[int] = Counter()
    unread = iter(flat(faces, "A die needs a list of its faces, as in range(1, 7)"))
    while some := list(islice(unread, _FACES_AT_ONCE)):  # there may be no end to them
        budget.charge(cost.steps(len(some)), cure=_FEWER_FACES)
        try:
            copies.update(some)
        except TypeError:
            raise wrong(some, "A die's faces must be whole numbers") from None
        _charge_faces(len(copies), budget.expect)
    return Distribution(copies)


def _charge_faces(faces: int, charge: Callable[[float, float, str], None]) -> None:
    """They are checked, sorted and copied."""
    charge(cost.steps(12 * faces), 1.6 * cost.table_bytes(faces, 0), _FEWER_FACES)


def checked_roll(roll: object) -> Distribution:
    if isinstance(roll, Distribution):
        return roll
    if isinstance(roll, str):
        found: Distribution = roll_text.read(roll)
        return found
    if isinstance(roll, Integral) and not isinstance(roll, bool):
        return result({int(roll): 1}, 1, None)
    raise wrong(roll, 'Give a roll such as "3d6", a whole number, or a die such as die([1, 2, 3])')


def trusted(weights: dict[int, int], total: int, cut_off: CutOff | None = None) -> Distribution:
    """Wrap weights that are known to be positive, in order, and to sum to `total`."""
    roll = Distribution.__new__(Distribution)
    roll._weights, roll._total, roll._cut_off = weights, total, cut_off
    return roll


def result(weights: dict[int, int], total: int, cut_off: CutOff | None) -> Distribution:
    """`trusted`, for what a primitive has made: checked against the limits, and held."""
    roll = trusted(weights, total, cut_off)
    check_size(len(weights), total.bit_length(), work=cost.CALL)
    check_range(*bounds(roll))
    return held(roll)


def held(roll: Distribution) -> Distribution:
    """Count the roll's memory against the budget while it lives."""
    if (memory := memory_of(roll)) > _WORTH_HOLDING:
        budget.hold(roll, memory)
    return roll


def memory_of(roll: Distribution) -> float:
    most = cost.table_bytes(len(roll._weights), roll._total.bit_length())
    return most if most < 10**6 else cost.table_bytes(len(roll), mean_bits(roll))


def constant(value: int, cut_off: CutOff | None = None) -> Distribution:
    return trusted({value: 1}, 1, cut_off)


def cut_of(roll: Distribution) -> CutOff | None:
    return roll._cut_off


def cut_anywhere(*rolls: Distribution) -> CutOff | None:
    """For a result of these independent rolls whose unfollowed totals could be any."""
    return within(either(roll._cut_off for roll in rolls))


def cut_short(roll: Distribution, cut_off: CutOff | None) -> Distribution:
    """The roll, with more that was not followed."""
    if not cut_off:
        return roll
    return held(trusted(roll._weights, roll._total, either([roll._cut_off, cut_off])))


def reach(roll: Distribution) -> Range:
    """The lowest and highest totals, with those that were not followed."""
    (low, high), cut = bounds(roll), roll._cut_off
    return (min(low, cut.low), max(high, cut.high)) if cut else (low, high)


def bits(roll: Distribution) -> int:
    """A bound on the length of its weights."""
    return roll._total.bit_length()


def mean_bits(roll: Distribution) -> float:
    """Weights in the tails are far shorter than the total."""
    return sum(map(int.bit_length, roll._weights.values())) / len(roll._weights)


def bounds(roll: Distribution) -> tuple[int, int]:
    return next(iter(roll._weights)), next(reversed(roll._weights))


def spacing(roll: Distribution) -> int:
    """The widest step on which all outcomes lie; 0 for a constant."""
    low, high = bounds(roll)
    if high - low + 1 == len(roll):
        return min(1, high - low)
    return gcd(*(outcome - low for outcome in roll))


def is_uniform(roll: Distribution) -> bool:
    """Whether the outcomes are evenly spaced and equally likely, as on an ordinary die."""
    low, high = bounds(roll)
    gaps = len(roll._weights) - 1
    evenly_spaced = high - low == gaps or high - low == spacing(roll) * gaps
    return evenly_spaced and len(set(roll._weights.values())) == 1


def faces_of(one_die: Distribution) -> list[int]:
    return [face for face, copies in one_die._weights.items() for _ in range(copies)]
