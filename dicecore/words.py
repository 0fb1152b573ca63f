"""Small pieces of wording that every layer needs."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

_WORD_SO_FAR = re.compile(r"(\d+|[^\W\d]+)$")
_FORMULA_START = re.compile(r"\s*['=+\-@]|[\t\r]")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def ordinal(number: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd"} if number // 10 % 10 != 1 else {}
    return f"{number}{endings.get(number % 10, 'th')}"


def joined(parts: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def one_line(text: str) -> str:
    """Without stray spaces or control characters. The joiner inside an emoji stays."""
    return " ".join("".join(c if c.isprintable() or c == "\u200d" else " " for c in text).split())


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def told_apart(names: Sequence[str], most: int) -> list[str]:
    """Each name in at most `most` letters, which include the part where it differs."""
    shared = dict.fromkeys(names, 0)
    for one, other in pairwise(sorted(shared)):  # the most alike are neighbours
        shared[other] = _letters_shared(one, other)
        shared[one] = max(shared[one], shared[other])

    def short(name: str) -> str:
        alike = shared[name]
        if len(name) <= most or alike < most - 1:
            return shortened(name, most)
        word = _WORD_SO_FAR.search(name, max(0, alike - most), alike)
        start = word.start() if word else alike
        if len(name) - start >= most:  # too long to show to its end: stop at the difference
            start = max(start, alike - max(0, most - 3))
        tail = shortened(name[start:], most - 1)
        return f"{name[: min(start, most - 1 - len(tail))].rstrip()}…{tail}"

    return list(map(short, names))


def _letters_shared(one: str, other: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def kept_as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula."""
    return cell if cell[:1].isalnum() or not _FORMULA_START.match(cell) else f"'{cell}"
