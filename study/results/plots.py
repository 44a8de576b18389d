"""The study report's own pictures and tables: means with their intervals, and counts of octants."""

import math
import textwrap
from collections import Counter
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from ...emotion_model.mood import OCTANTS
from .estimates import Estimate

LAB, PAPER, GREY = "#1f4e6b", "#c2410c", "#59636d"
_WIDTH, _LEFT, _RIGHT, _ROW = 436, 112, 296, 32
_MOST_DOTS = 200


class Bar(NamedTuple):
    label: str
    estimate: Estimate
    values: Sequence[float] = ()
    colour: str = LAB


def shown(value: float) -> str:
    digits = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{round(value, digits) + 0.0:.{digits}f}".replace("-", "\u2212")


def with_interval(mean: float, interval: tuple[float, float] | None) -> str:
    return shown(mean) + (f" [{shown(interval[0])}, {shown(interval[1])}]" if interval else "")


def interval_plot(title: str, bars: Sequence[Bar], span: Sequence[float] = ()) -> str:
    """A row a bar: a pale dot a participant, and the mean with its interval. The axis covers at least `span`."""
    ends = [*span, *(x for bar in bars for x in (*bar.values, bar.estimate.mean, *(bar.estimate.interval or ())))]
    low, high = (min(ends), max(ends)) if max(ends) - min(ends) > 1e-6 else (ends[0], ends[0] + 1)
    rough = (high - low) / 5
    step = next(step for factor in (1, 2, 5, 10) if (step := factor * 10.0 ** math.floor(math.log10(rough))) >= rough)
    bottom, parts = _ROW * len(bars), []

    def x(value: float) -> float:
        return round(_LEFT + (value - low) / (high - low) * (_RIGHT - _LEFT), 1)

    for tick in (round(n * step, 9) + 0.0 for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)):
        label = f"{tick:g}".replace("-", "\u2212")
        parts.append(f'<path class="grid" d="M{x(tick)} 0V{bottom}"/>')
        parts.append(f'<text x="{x(tick)}" y="{bottom + 14}" text-anchor="middle">{label}</text>')
    for row, (label, estimate, values, colour) in enumerate(bars):
        y, lines = _ROW * row + _ROW / 2, textwrap.wrap(label.replace("_", " "), 15) or [""]
        lines = lines if len(lines) <= 2 else [lines[0], "\u2026" + label.replace("_", " ")[-14:]]
        parts.append(f'<g fill="{colour}"><title>{escape(label)}: n = {estimate.n}</title>')
        for place, line in enumerate(lines):
            parts.append(f'<text y="{y + 4 + 13 * place - 6.5 * (len(lines) - 1)}">{escape(line)}</text>')
        for place, value in enumerate(values[:_MOST_DOTS]):
            parts.append(f'<circle class="one" cx="{x(value)}" cy="{y + (place * 0.618 % 1 - 0.5) * 20:.1f}" r="2.3"/>')
        if interval := estimate.interval:
            parts.append(f'<path class="line" stroke="{colour}" d="M{x(interval[0])} {y}H{x(interval[1])}"/>')
        parts.append(f'<circle class="mean" cx="{x(estimate.mean)}" cy="{y}" r="5"/>')
        text = with_interval(estimate.mean, interval)
        parts.append(f'<text x="{_WIDTH}" y="{y + 4}" text-anchor="end">{text}</text></g>')
    return (
        f'<figure><h3>{escape(title)}</h3><svg class="chart intervals" role="img" aria-label="{escape(title)}" '
        f'viewBox="0 0 {_WIDTH} {bottom + 18}">{"".join(parts)}</svg></figure>'
    )


def octant_table(rows: Sequence[tuple[str, Counter[str], str]]) -> str:
    """A row is a label, its counts and a colour. A cell is shaded by its share of the row."""
    names = [*OCTANTS.values(), *["neutral"] * any(counts["neutral"] for _, counts, _ in rows)]
    lines = ["<tr><th></th>" + "".join(f"<th>{name}</th>" for name in (*names, "in all")) + "</tr>"]
    for label, counts, colour in rows:
        total = counts.total()
        cells = (
            f'<td style="background:{colour}{130 * counts[name] // total:02x}">{counts[name]}</td>' for name in names
        )
        lines.append(f'<tr><td style="color:{colour}">{escape(label)}</td>{"".join(cells)}<td>{total}</td></tr>')
    return scrolling(f'<table class="counts">{"".join(lines)}</table>')


def scrolling(html: str) -> str:
    return f'<div class="scrolls">{html}</div>'


def side_by_side(figures: Sequence[str]) -> str:
    return f'<div class="panels">{"".join(figures)}</div>' if figures else ""
