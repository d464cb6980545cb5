"""What every figure shares: the request, the look, the colours and their key, and the caption."""

import textwrap
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from protclust.choices import Colouring
from protclust.explore.lookup import Where
from protclust.store import Database
from protclust.text import printable

WIDTH = 7.0  # inches: two columns of a journal
INK, FAINT = "#222222", "#777777"
STYLE: dict[str, Any] = {
    "font.size": 7,
    "font.family": "sans-serif",
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign in a name is text
    "svg.fonttype": "none",  # so that labels can be edited
    "svg.hashsalt": "protclust",
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "savefig.bbox": "tight",
    "savefig.pad_inches": 0.1,
}
# Okabe and Ito's colours, which stay apart for the colour-blind.
_COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#F0E442", "#000000"]
_OTHER, _UNKNOWN = "#AAAAAA", "#FFFFFF"
_TITLES = {"name": "Name", "ec": "EC number", "taxon": "Taxon"}
_KEY_WIDTH, _CAPTION_WIDTH = 36, 135  # letters


@dataclass(frozen=True)
class Request:
    database: Database
    group: Where
    limit: int
    colour_by: Colouring
    threshold: str | None
    region: str | None


class Key:
    """The commonest labels have a colour each, and the rest share one."""

    def __init__(self, labels: Mapping[str, str | None], by: Colouring) -> None:
        self.labels, self.title = labels, _TITLES[by]
        self.sizes = Counter(label for label in labels.values() if label)
        commonest = sorted(self.sizes, key=lambda label: (-self.sizes[label], label))
        self.colours = dict(zip(commonest, _COLOURS, strict=False))

    def colour(self, accession: str | None) -> str:
        label = self.labels.get(accession or "")
        return self.colours.get(label, _OTHER) if label else _UNKNOWN

    def draw(self, axes: Axes, x: float = 1.01) -> None:
        rows = [(label, self.sizes[label], colour) for label, colour in self.colours.items()]
        others = [size for label, size in self.sizes.items() if label not in self.colours]
        rows += [
            (f"{len(others)} more", sum(others), _OTHER),
            ("Unknown", len(self.labels) - self.sizes.total(), _UNKNOWN),
        ]
        shown = [row for row in rows if row[1]]
        axes.legend(
            [Line2D([], [], ls="", marker="o", ms=5, mfc=colour, mec=INK, mew=0.3) for *_, colour in shown],
            [wrapped(f"{label} ({size:,})", _KEY_WIDTH) for label, size, _ in shown],
            title=self.title,
            title_fontproperties={"weight": "bold"},
            alignment="left",
            loc="upper left",
            bbox_to_anchor=(x, 1),
            frameon=False,
            handletextpad=0.2,
        )


def canvas(width: float, height: float) -> tuple[Figure, Axes]:
    """Bare axes of this many inches. The saved figure grows to hold whatever is written around them."""
    figure = Figure((width, height))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    return figure, axes


def caption(axes: Axes, place: Mapping[str, Any], shown: int, total: int, method: str) -> None:
    title = " ".join(dict.fromkeys(filter(None, [place["id"], place["name"]])))
    axes.set_title(wrapped(title, _CAPTION_WIDTH * 2 // 3), loc="left", fontsize=9, fontweight="bold")
    counted = f"A sample of {shown:,} of {total:,}" if shown < total else f"{shown:,}"
    text = wrapped(f"{counted} {'sequence' if total == 1 else 'sequences'}. {method}", _CAPTION_WIDTH)
    axes.annotate(text, (0, 0), (0, -8), "axes fraction", "offset points", va="top", color=FAINT, fontsize=6.5)


def wrapped(text: str, width: int, lines: int = 4) -> str:
    return textwrap.fill(printable(text), width, max_lines=lines, placeholder="…")
