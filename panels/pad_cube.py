"""The PAD cube in the viewport's corner: every listed clip, the mood, and where the mood has been."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import combinations, pairwise, product
from typing import Any

import bpy
import numpy as np

from ..emotion_model.mood import OCTANTS, Mood
from ..operators.panel_values import shown_mood
from ..operators.state import STATE
from ..operators.workbench.shelf import SHELF, bench, is_shown, selected_row
from .picture import EDGE, GROUND, Picture, Word, show

_WIDTH, _HEIGHT, _MARGIN = 400, 350, 56
_AXES = np.array([(92.0, -12.0), (0.0, 88.0), (44.0, 40.0)])
"""Where a unit of pleasure, arousal and dominance goes on the screen."""
_AXIS_COLOURS = (0.25, 0.8, 0.5, 1.0), (1.0, 0.55, 0.2, 1.0), (0.4, 0.65, 1.0, 1.0)
_BUILT_IN, _OWN, _SUGGESTED = (0.62, 0.66, 0.72, 0.9), (0.3, 0.9, 0.95, 1.0), (0.85, 0.5, 0.95, 1.0)
_MOOD, _WHITE = (1.0, 0.85, 0.15, 1.0), (1.0, 1.0, 1.0, 1.0)
_trail: deque[Mood] = deque(maxlen=300)
_clip_dots: dict[tuple[Any, ...], Picture] = {}


def _at(pad: Sequence[float]) -> Any:
    return np.array(pad) @ _AXES + (_WIDTH / 2, _HEIGHT / 2 + 10)


def _frame_and_clips(shown: Any) -> Picture:
    picture = Picture()
    picture.polygon(((0, 0), (_WIDTH, 0), (_WIDTH, _HEIGHT), (0, _HEIGHT)), GROUND)
    for one, other in combinations(product((-1, 1), repeat=3), 2):
        if math.dist(one, other) == 2:
            picture.line(_at(one), _at(other), EDGE)
    for axis, colour in zip(np.eye(3), _AXIS_COLOURS, strict=True):
        picture.line(_at(-axis), _at(axis), colour)
    entries = [SHELF.entries[row.name] for row in shown.rows if is_shown(row, shown)]
    for entry in reversed(entries):
        colour = _SUGGESTED if entry.label.suggested else _OWN if entry.imported else _BUILT_IN
        picture.dot(_at(entry.label.pad), 3.2, colour)
    return picture


def _marks(mood: Mood, selected: Sequence[float] | None) -> Picture:
    picture = Picture()
    if not _trail or math.dist(_trail[-1], mood) > 0.01:
        _trail.append(mood)
    for age, (before, after) in enumerate(pairwise(_trail), 2):
        picture.line(_at(before), _at(after), (*_MOOD[:3], 0.15 + 0.7 * age / len(_trail)), 2.0)
    # A point alone has no depth, so each stands on a stalk from the cube's floor.
    for pad, colour in ((selected, _WHITE), (mood, _MOOD)):
        if pad is not None:
            foot = _at((pad[0], -1.0, pad[2]))
            picture.line(foot, _at(pad), (*colour[:3], 0.45))
            picture.dot(foot, 2.0, (*colour[:3], 0.6))
            picture.dot(_at(pad), 5.0, colour)
    return picture


def _words() -> list[Word]:
    words: list[Word] = []
    for signs, name in OCTANTS.items():
        corner = _at([1 if high else -1 for high in signs])
        words.append((name, corner + np.array((0, 7 if signs[1] else -15)), (0.8, 0.84, 0.9, 1.0)))
    ends = zip("PAD", np.eye(3) * 1.12, _AXIS_COLOURS, strict=True)
    words += [(f"+{letter}", _at(end) - (0, 3), colour) for letter, end, colour in ends]
    legend = {"mood": _MOOD, "selected": _WHITE, "yours": _OWN, "suggested": _SUGGESTED, "built-in": _BUILT_IN}
    words[:0] = [(f"• {name}", (48 + 76 * place, 5), colour) for place, (name, colour) in enumerate(legend.items())]
    return words


def draw() -> None:
    shown = bench(bpy.context)
    if not shown.cube:
        _trail.clear()
        return
    key = SHELF.version, shown.search, shown.kind, shown.octant, shown.context, len(shown.rows)
    if key not in _clip_dots:
        _clip_dots.clear()
        _clip_dots[key] = _frame_and_clips(shown)
    active = SHELF.entries.get(row.name) if (row := selected_row(shown)) else None
    marks = _marks(shown_mood(shown.id_data.affect_stage), active.label.pad if active and not STATE.live else None)
    show((_clip_dots[key], marks), _words(), (_MARGIN, 12.0))
