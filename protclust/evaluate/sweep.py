"""Draws the single linkage sweep, with the other methods beside it."""

import math
from collections.abc import Sequence
from importlib.resources import files
from itertools import groupby

from jinja2 import Template

from protclust.evaluate.agreement import Agreement
from protclust.text import printable

WIDTH, HEIGHT = 460, 240  # of one plot's frame
LINE_HEIGHT = 14
_COLOURS = {"jaccard": "#000000", "sensitivity": "#0072b2", "specificity": "#d55e00"}
_TITLES = {
    "ec": "EC numbers",
    "ec3": "EC numbers to three levels",
    "pfam": "Pfam composition",
    "curated": "curated families",
    "labels": "the table of labels",
}


def sweep_svg(found: Sequence[Agreement]) -> str:
    """An SVG picture with one plot for each kind of label in the result of `agreements`."""
    template = files("protclust.evaluate").joinpath("sweep.svg.jinja").read_text(encoding="utf-8")
    return Template(template, autoescape=True, trim_blocks=True, lstrip_blocks=True).render(
        plots=[_plot(against, list(rows)) for against, rows in groupby(found, lambda row: row.against)],
        width=WIDTH,
        height=HEIGHT,
        x_ticks=[(_x(10.0**-power), f"1e-{power}" if power else "1") for power in range(0, 181, 30)],
        y_ticks=[(_y(tick / 5), tick / 5) for tick in range(6)],
    )


def _plot(against: str, rows: list[Agreement]) -> dict[str, object]:
    curves = [
        (measure, colour, " ".join(f"{_x(row.cutoff)},{_y(getattr(row, measure))}" for row in rows if row.cutoff))
        for measure, colour in _COLOURS.items()
    ]
    others = sorted((row for row in rows if not row.cutoff), key=lambda row: -(row.jaccard or 0))
    levels, label_y = [], -math.inf
    for row in others:
        label_y = max(_y(row.jaccard), label_y + LINE_HEIGHT)
        levels.append((_y(row.jaccard), label_y, f"{row.jaccard or 0:.3f} {printable(row.method)}"))
    return {"title": f"Against {_TITLES[against]} ({rows[0].entries:,} entries)", "curves": curves, "levels": levels}


def _x(cutoff: float) -> float:
    return round(-math.log10(cutoff) / 180 * WIDTH, 1)


def _y(value: float | None) -> float:
    return round((1 - (value or 0)) * HEIGHT, 1)
