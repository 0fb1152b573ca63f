"""The colours that all charts share. Each works on both the light and the dark page."""

from collections.abc import Sequence

BLUE, ORANGE, GREY = "#3b82e0", "#e08a1e", "#8a8f98"
TIE = "#aeb3bb"  # paler than a die named Grey
# Light throughout, so that one dark ink reads on every cell.
DIVERGING = ("#ec9127", "#eceef1", "#4f93ea")
SEQUENTIAL = ("#e9f0fb", "#3f88e8")
CELL_INK = "#11151c"


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def blend(colours: Sequence[str], share: float) -> str:
    """The colour at this share of the way along evenly spaced colours."""
    along = min(max(share, 0), 1) * (len(colours) - 1)
    before = min(int(along), len(colours) - 2)
    channels = zip(*(bytes.fromhex(c[1:]) for c in colours[before : before + 2]), strict=True)
    return "#" + bytes(round(a + (along - before) * (b - a)) for a, b in channels).hex()


def ink_on(colour: str) -> str:
    """Black or white, whichever has the higher WCAG contrast."""
    return "#000000" if _luminance(colour) > 0.179 else "#ffffff"


def needs_outline(colour: str) -> bool:
    """Whether it would vanish on the light page or the dark one."""
    return not 0.05 < _luminance(colour) < 0.85


def _luminance(colour: str) -> float:
    red, green, blue = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(colour[1:]))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
