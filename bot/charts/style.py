"""The one look that all charts share.

Discord cannot tell a bot which theme a reader uses, so a chart brings its own dark panel. It is
drawn about as wide as a phone, so text that reads here reads there.

The bot's own charts are drawn by `_plots`. `figure` gives a script the same look in matplotlib,
which is imported only then.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from bot.charts.chart import Chart

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANEL = "#1e2127"
INK = "#eceef2"
MUTED = "#a4abb8"
FAINT = "#4a505c"
# Told apart with the common kinds of colour blindness too.
BLUE, ORANGE = "#6cb6ff", "#ffb454"
SERIES = (BLUE, ORANGE, "#57d9a3", "#f07fb8", "#f5e663", "#b39dff", "#ff7b6b", "#7fe3ee")
MANA = {"W": "#f5efcf", "U": "#5aa9f0", "B": "#a48bbd", "R": "#f2735f", "G": "#55b97a"}

_RC: dict[Any, Any] = {
    "figure.constrained_layout.h_pad": 0.09,
    "figure.constrained_layout.w_pad": 0.11,
    "figure.facecolor": PANEL,
    "axes.facecolor": PANEL,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": MUTED,
    "axes.prop_cycle": f"cycler(color={SERIES})",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 13,
    "axes.titleweight": "bold",
    "font.size": 12,
    "grid.color": "#333842",
    "legend.frameon": False,
    "lines.linewidth": 2.5,
    "text.color": INK,
    "text.hinting": "no_hinting",
    "text.parse_math": False,  # a deck named "$5 $10" is not a formula
    "xtick.color": MUTED,
    "xtick.major.size": 0,
    "ytick.color": MUTED,
    "ytick.major.size": 0,
}


@contextmanager
def figure(height: float = 3.0, layout: Any = "constrained") -> Iterator["Figure"]:
    """A blank figure in the shared look. Draw, and call `finish`, inside the block."""
    import matplotlib
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_RC), warnings.catch_warnings():
        # Users' names may hold characters that the font lacks; a box is drawn for those.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        drawing = Figure(figsize=(4.8, height), dpi=150, layout=layout)
        FigureCanvasAgg(drawing)
        try:
            yield drawing
        finally:
            drawing.clear()  # its reference cycles would hold memory until a full collection


def finish(drawing: "Figure", alt: str) -> Chart:
    buffer = io.BytesIO()
    drawing.savefig(buffer, format="png", pil_kwargs={"compress_level": 3})
    return Chart(buffer.getvalue(), alt)


def percent_axis(axes: "Axes") -> None:
    """Label the vertical axis, which runs from 0 to 1, in per cent."""
    from matplotlib.ticker import PercentFormatter

    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def short(label: str, most: int = 28) -> str:
    """A user's text cut to fit a label, on one line."""
    label = " ".join(label.split())
    return label if len(label) <= most else label[: most - 1] + "…"
