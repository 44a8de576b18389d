"""Inline SVG charts."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.times import clock
from ..emotion_model.mood import AXES

Points = NDArray[np.float64]
"""A row a point. NaN breaks the line."""
_MOST_POINTS = 1500
_AXIS_STYLES = (("#00875f", ""), ("#d55e00", "7 5"), ("#0072b2", "1 5"))
_LANE = 20
_ZONE_FILLS = ("#f6d3c4", "#fbe9c6", "#d5ecdf", "#dde9f5")


class Line(NamedTuple):
    label: str
    colour: str
    points: Points
    dashes: str = ""


class Mark(NamedTuple):
    x: float
    y: float
    label: str


class Span(NamedTuple):
    start: float
    end: float
    label: str
    colour: str = ""


class Lane(NamedTuple):
    label: str
    spans: Sequence[Span]


def mood_lines(rows: Points) -> list[Line]:
    """From rows of time, pleasure, arousal and dominance."""
    styles = enumerate(zip(AXES, _AXIS_STYLES, strict=True), 1)
    return [Line(axis, colour, rows[:, [0, column]], dashes) for column, (axis, (colour, dashes)) in styles]


class _Plot:
    def __init__(self, width: int, height: int, xs: tuple[float, float], ys: tuple[float, float]) -> None:
        self._width, self._height, self._xs, self._ys = width, height, xs, ys
        self.left, self.right, self.top, self.bottom = 56.0, width - 16.0, 12.0, height - 42.0
        self.parts: list[str] = []
        self._clock = ""

    def runs_in_time(self, bottom: float) -> None:
        """Tells the report's player where the times lie, for its cursor and the tags."""
        self._clock = f' data-clock="{self._xs[1]} {self.left} {self.right} {self.top} {bottom}"'

    def walker(self, colour: str, rows: Points) -> None:
        """A dot that the report's player moves. The rows are time, x and y."""
        kept = rows[~np.isnan(rows).any(axis=1)]
        kept = kept[:: max(1, -(-len(kept) // _MOST_POINTS))].tolist()
        track = " ".join(f"{time_s:.2f},{self.x(x):.0f},{self.y(y):.0f}" for time_s, x, y in kept)
        self.parts += [f'<circle class="walker" fill="{colour}" data-track="{track}"/>'] * bool(kept)

    def x(self, value: float) -> float:
        return self.left + (value - self._xs[0]) / (self._xs[1] - self._xs[0]) * (self.right - self.left)

    def y(self, value: float) -> float:
        return self.bottom - (value - self._ys[0]) / (self._ys[1] - self._ys[0]) * (self.bottom - self.top)

    def text(self, x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> None:
        self.parts.append(f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(text)}</text>')

    def axes(self, x_label: str, y_label: str) -> None:
        for value in _ticks(*self._xs):
            self.parts.append(f'<path class="grid" d="M{self.x(value):.1f} {self.top}V{self.bottom}"/>')
            self.text(self.x(value), self.bottom + 17, f"{value:g}")
        for value in _ticks(*self._ys) if self.bottom > self.top else ():
            self.parts.append(f'<path class="grid" d="M{self.left} {self.y(value):.1f}H{self.right}"/>')
            self.text(self.left - 8, self.y(value) + 4, f"{value:g}", "end")
        self.text((self.left + self.right) / 2, self._height - 6, x_label)
        self.text(-(self.top + self.bottom) / 2, 14, y_label, more='transform="rotate(-90)"')

    def line(self, line: Line) -> None:
        known = ~np.isnan(line.points).any(axis=1)
        edges = np.diff(np.concatenate(([False], known, [False])).astype(int))
        stride = max(1, len(known) // _MOST_POINTS)
        path = ""
        for start, end in zip(np.flatnonzero(edges > 0), np.flatnonzero(edges < 0), strict=True):
            kept = line.points[[*range(start, end, stride), end - 1]]
            path += "M" + " ".join(f"{self.x(x):.1f},{self.y(y):.1f}" for x, y in kept.tolist())
        self.parts.append(f'<path class="line" stroke="{line.colour}" stroke-dasharray="{line.dashes}" d="{path}"/>')

    def marks(self, marks: Sequence[Mark]) -> None:
        taken: list[tuple[float, float]] = []
        for x, y, label in marks:
            self.parts.append(f'<circle class="mark" cx="{self.x(x):.1f}" cy="{self.y(y):.1f}" r="4"/>')
            near_edge = self.x(x) > self.right - 90
            at = self.x(x) + (-8 if near_edge else 8), max(self.y(y) - 7, self.top + 10)
            away = -14 if at[1] > self.top + 60 else 14
            while any(abs(at[0] - other[0]) < 7 * len(label) and abs(at[1] - other[1]) < 13 for other in taken):
                at = at[0], at[1] + away
            taken.append(at)
            self.text(*at, label, "end" if near_edge else "start", 'class="note"')

    def box(self, span: Span, top: float, height: float) -> None:
        left, right = self.x(span.start), self.x(span.end)
        place = f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{height:.1f}"'
        self.parts.append(f'<rect {place} fill="{span.colour}"><title>{escape(span.label)}</title></rect>')

    def figure(self, title: str, lines: Sequence[Line], fills: Mapping[str, str] | None = None) -> str:
        legend = "".join(
            f'<span><svg width="26" height="8"><path class="line" d="M1 4H25" stroke="{line.colour}" '
            f'stroke-dasharray="{line.dashes}"/></svg>{escape(line.label)}</span>'
            for line in lines
            if line.label
        )
        for label, fill in (fills or {}).items():
            legend += (
                f'<span><svg width="14" height="10"><rect width="14" height="10" fill="{fill}"/></svg>{label}</span>'
            )
        return (
            f'<figure><h2>{escape(title)}</h2><p class="legend">{legend}</p><svg class="chart" role="img" '
            f'aria-label="{escape(title)}" viewBox="0 0 {self._width} {self._height}"{self._clock}>'
            f"{''.join(self.parts)}</svg></figure>"
        )


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low) / 7
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [round(n * step, 9) + 0.0 for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]


def time_chart(
    title: str,
    y_label: str,
    seconds: float,
    ys: tuple[float, float],
    lines: Sequence[Line],
    bands: Mapping[str, float] | None = None,
    marks: Sequence[Mark] = (),
) -> str:
    """`bands` are shaded from zero upwards, each as far as its value."""
    plot = _Plot(920, 340 if bands else 270, (0.0, max(seconds, 1.0)), ys)
    plot.right -= 56
    plot.runs_in_time(plot.bottom)
    below = 0.0
    for (name, edge), fill in zip((bands or {}).items(), _ZONE_FILLS, strict=False):
        top, bottom = plot.y(min(edge, ys[1])), plot.y(below)
        if top < bottom:
            box = f'x="{plot.left}" y="{top:.1f}" width="{plot.right - plot.left}" height="{bottom - top:.1f}"'
            plot.parts.append(f'<rect {box} fill="{fill}"/>')
            plot.text(plot.right + 8, (top + bottom) / 2 + 4, name, "start")
        below = edge
    plot.axes("time (s)", y_label)
    for line in lines:
        plot.line(line)
    plot.marks(marks)
    return plot.figure(title, lines)


def lane_chart(title: str, seconds: float, lines: Sequence[Line], lane: Lane, fills: Mapping[str, str]) -> str:
    """Intensities, under a lane of states. With no lines it is the lane alone."""
    plot = _Plot(920, 270 if lines else 74, (0.0, max(seconds, 1.0)), (0.0, 1.0))
    plot.right, plot.top = plot.right - 56, 32.0
    plot.runs_in_time(plot.bottom)
    plot.text(plot.left - 8, 18, lane.label, "end")
    for span in lane.spans:
        plot.box(span, 6, _LANE - 5)
    plot.axes("time (s)", "intensity" * bool(lines))
    for line in lines:
        plot.line(line)
    return plot.figure(title, lines, fills)


def talk_chart(
    title: str,
    seconds: float,
    lines: Sequence[Line],
    slides: Sequence[Span],
    lanes: Sequence[Lane],
    marks: Sequence[Mark],
    fills: Mapping[str, str],
) -> str:
    """PAD over the slides, with a lane under it for each thing that the speaker did. Times read as in a video."""
    plot = _Plot(920, 300 + _LANE * len(lanes), (0.0, max(seconds, 1.0)), (-1.0, 1.0))
    plot.top, plot.bottom = 36.0, 268.0
    plot.runs_in_time(plot.bottom + 5 + _LANE * len(lanes))
    plot.text(plot.left - 8, 18, "slide", "end")
    for number, slide in enumerate(slides):
        plot.box(slide._replace(colour=("#eef2f5", "#fafbfc")[number % 2]), 4, plot.bottom - 4)
        if plot.x(slide.end) - plot.x(slide.start) > 8 * len(slide.label):
            plot.text(plot.x((slide.start + slide.end) / 2), 18, slide.label)
    for value in (-1.0, -0.5, 0.0, 0.5, 1.0):
        plot.parts.append(f'<path class="grid" d="M{plot.left} {plot.y(value):.1f}H{plot.right}"/>')
        plot.text(plot.left - 8, plot.y(value) + 4, f"{value:g}", "end")
    _draw_lanes(plot, lanes, seconds)
    for line in lines:
        plot.line(line)
    plot.marks(marks)
    return plot.figure(title, lines, fills)


def lanes_chart(title: str, seconds: float, lanes: Sequence[Lane], fills: Mapping[str, str]) -> str:
    plot = _Plot(920, 32 + _LANE * len(lanes), (0.0, max(seconds, 1.0)), (0.0, 1.0))
    plot.left, plot.top, plot.bottom = 68.0, 0.0, 0.0
    plot.runs_in_time(8 + _LANE * len(lanes))
    whole = Span(0.0, seconds, "", "#f1f2f3")
    _draw_lanes(plot, [lane._replace(spans=[whole, *lane.spans]) for lane in lanes], seconds)
    return plot.figure(title, (), fills)


def _draw_lanes(plot: _Plot, lanes: Sequence[Lane], seconds: float) -> None:
    """Under the plot, with times that read as in a video."""
    for number, lane in enumerate(lanes):
        top = plot.bottom + 10 + _LANE * number
        plot.text(plot.left - 8, top + 12, lane.label, "end")
        for span in lane.spans:
            plot.box(span, top, _LANE - 5)
    step = next((step for step in (1, 5, 10, 30, 60, 120, 300, 600) if seconds / step <= 10), 3600)
    for time_s in range(0, int(seconds) + 1, step):
        plot.text(plot.x(time_s), plot.bottom + 24 + _LANE * len(lanes), clock(time_s))


def map_chart(
    title: str,
    lines: Sequence[Line],
    radii: Sequence[float],
    marks: Sequence[Mark],
    walkers: Sequence[tuple[str, Points]] = (),
) -> str:
    """Equal scales, with zones of `radii` round the origin. A walker is a colour, and rows of time, x and y."""
    points = np.concatenate([np.zeros((1, 2)), *(line.points for line in lines)])
    low, high = np.nanmin(points, axis=0), np.nanmax(points, axis=0)
    (x, y), half = ((low + high) / 2).tolist(), max(2.0, float((high - low).max()) / 2 * 1.12)
    plot = _Plot(472, 454, (x - half, x + half), (y - half, y + half))
    plot.parts.append(f'<clipPath id="map"><rect x="{plot.left}" y="{plot.top}" width="400" height="400"/></clipPath>')
    for radius, fill in reversed(list(zip(radii, _ZONE_FILLS, strict=False))):
        circle = f'cx="{plot.x(0):.1f}" cy="{plot.y(0):.1f}" r="{plot.x(radius) - plot.x(0):.1f}"'
        plot.parts.append(f'<circle {circle} fill="{fill}" clip-path="url(#map)"/>')
    plot.axes("x (m)", "y (m)")
    for line in lines:
        plot.line(line)
    plot.marks(marks)
    for walker in walkers:
        plot.walker(*walker)
    return plot.figure(title, lines)
