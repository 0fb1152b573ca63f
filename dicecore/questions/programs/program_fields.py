"""A program in a link: `code=` with its text, or `z=` with the text compressed."""

import zlib
from base64 import b64decode, urlsafe_b64encode
from dataclasses import dataclass
from urllib.parse import quote_plus

from dicecore import limits
from dicecore.errors import DiceError
from dicecore.questions.forms.fields import Changes, Field, Link

_MOST_PLAIN = 500  # characters of address; up to here, a link that can be read is worth more


@dataclass(frozen=True, kw_only=True)
class Code(Field):
    value: str

    def changes(self, link: Link, value: str) -> Changes:
        return program_link(value)


def program_link(code: str) -> Changes:
    plain = quote_plus(code, errors="replace")
    if len(plain) > _MOST_PLAIN:
        packed = zlib.compress(code.encode(errors="replace"), 9)
        if len(short := urlsafe_b64encode(packed).decode().rstrip("=")) < len(plain):
            return {"code": [], "z": [short]}
    return {"code": [code], "z": []}


def unpacked(short: str) -> str:
    """A program past the limit is kept as far as a link could hold it, to be refused by length."""
    most, inflater = limits.MAX_LINK_BYTES, zlib.decompressobj()
    try:
        packed = b64decode(short + "=" * (-len(short) % 4), b"-_", validate=True)
        text = inflater.decompress(packed, most)
        if inflater.eof or len(text) == most:
            return text.decode(errors="strict" if inflater.eof else "ignore")
    except (ValueError, zlib.error):
        pass
    raise DiceError(
        "This link's program is damaged: it may have been cut short when it was copied. "
        "Ask for the link again, or type a program."
    )
