"""A matplotlib page measured in points, for the pictures of word categories."""

import colorsys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from lattice.files import FilePath, by_suffix, writing
from lattice.progress import note
from lattice.view.diagrams.figure import FAINT_INK, INK, visible

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LONGEST_LABEL = 32
GOLDEN_RATIO = 0.618034

# With no dates and fixed ids, the same picture is the same bytes.
METADATA: dict[str, dict[str, None]] = {
    ".svg": {"Date": None},
    ".png": {},
    ".pdf": {"CreationDate": None},
}


@contextmanager
def canvas(
    path: FilePath, width: float, height: float, title: str, caption: str
) -> Iterator["Axes"]:
    """Axes that fill the page, with y downwards. The page is written when the block ends."""
    from matplotlib import style
    from matplotlib.figure import Figure

    extension = by_suffix(path, {extension: extension for extension in METADATA})
    words_stay_text = {"svg.fonttype": "none", "pdf.fonttype": 42, "text.parse_math": False}
    with style.context(["default", words_stay_text, {"svg.hashsalt": "lattice"}]):
        width = max(width, 480)
        figure = Figure((width / 72, height / 72), dpi=144)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        axes.text(24, 30, title, size=15, color=INK, weight="bold")
        axes.text(24, 46, caption, size=9, color=FAINT_INK)
        yield axes
        with writing(path) as file, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            figure.savefig(file, format=extension[1:], metadata=METADATA[extension])
    if extension != ".svg" and any("Glyph" in str(warning.message) for warning in caught):
        note("The font lacks some of these characters. Write .svg, which uses your own fonts.")


def colour(cluster: int) -> tuple[float, float, float]:
    """A colour dark enough for text, and far from those of the next few clusters."""
    return colorsys.hls_to_rgb(cluster * GOLDEN_RATIO % 1, 0.27 + 0.07 * (cluster % 3), 0.72)


def label(text: str, longest: int = LONGEST_LABEL) -> str:
    """Text as it is drawn: on one line, and not too long."""
    return visible(text if len(text) <= longest else text[: longest - 1] + "…")


def text_width(text: str, size: float) -> float:
    """How many points a text takes."""
    return size * sum(map(_advance, text))


@cache
def _advance(character: str) -> float:
    """A character's width in ems. One that the font lacks is most likely East Asian, and square."""
    from matplotlib.font_manager import findfont, get_font

    font = get_font(findfont("DejaVu Sans"))
    if not font.get_char_index(ord(character)):
        return 1
    font.set_size(1, 72)
    return font.load_char(ord(character)).linearHoriAdvance / 0x10000
