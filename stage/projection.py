"""The slides, on the big screen and on the lectern, and the timer."""

import math
from collections.abc import Sequence

import bpy
import numpy as np

from ..base.intent import Cue, SlideCue, TimerCue
from ..scenery.model import Scenery
from ..scenery.slides.deck import Deck
from ..scenery.slides.readouts import TIMER_CELLS, Sign, counter_signs, offset_to, readouts, timer_signs
from .actions import new_action, play_action
from .projection_screens import Screens, add_slide
from .sets import add_scenery

_CONSTANT = 0
Steps = dict[int, float]
"""From each frame on, a value."""


class Projection:
    """It starts on the first slide, with the timer dark. Only making it and `bake` add data-blocks."""

    def __init__(self, deck: Deck, collection: bpy.types.Collection) -> None:
        self._collection = collection
        self._pictures = [path.read_bytes() for path in deck.pictures]
        self._screens: Screens | None = Screens(self._pictures, collection)
        part, cells = readouts()
        (self._readouts,) = add_scenery(Scenery((part,)), collection)
        # A cell changes its sign by sliding over the sheet, since that can be keyed and rebuilds no mesh.
        for cell, vertices in enumerate(cells):
            group = self._readouts.vertex_groups.new(name=f"Cell {cell}")
            group.add(vertices, 1.0, "REPLACE")
            self._readouts.modifiers.new(group.name, "UV_WARP").vertex_group = group.name
        self._shown: dict[int, Sign] = {}
        self.take(SlideCue(1))

    def take(self, cue: Cue) -> None:
        """Passes over Cues of other kinds, and over all once it is baked."""
        if self._screens is None:
            return
        if isinstance(cue, SlideCue):
            self._screens.show(self._index(cue))
        for cell, sign in self._signs(cue).items():
            if self._shown.get(cell) != sign:
                self._readouts.modifiers[cell].offset = offset_to(sign)
                self._shown[cell] = sign

    def bake(self, cues: Sequence[tuple[float, Cue]], fps: float) -> None:
        """Keyframes that need no add-on, with second 0 at frame 1. Each slide that is shown becomes an object."""
        if self._screens is None:
            raise RuntimeError("A Projection is baked only once.")
        self._screens.remove()
        self._screens = None
        turns: dict[int, int] = {}
        offsets: dict[tuple[str, int], Steps] = {}
        for seconds, cue in [(0.0, SlideCue(1)), *sorted(cues, key=lambda timed: timed[0])]:
            frame = 1 + max(0, math.ceil(seconds * fps - 1e-6))
            if isinstance(cue, SlideCue):
                turns[frame] = self._index(cue)
            for cell, sign in self._signs(cue).items():
                for axis, value in enumerate(offset_to(sign)):
                    offsets.setdefault((f'modifiers["Cell {cell}"].offset', axis), {1: 0.0})[frame] = value
        _key_steps(self._readouts, offsets)
        for index in sorted(set(turns.values())):
            slide = add_slide(index, self._pictures[index], self._collection)
            slide.hide_viewport = slide.hide_render = index != turns[1]
            hidden: Steps = {frame: shown != index for frame, shown in turns.items()}
            _key_steps(slide, {("hide_viewport", 0): hidden, ("hide_render", 0): hidden})

    def _index(self, cue: SlideCue) -> int:
        return min(max(cue.number, 1), len(self._pictures)) - 1

    def _signs(self, cue: Cue) -> dict[int, Sign]:
        """What the cue puts in which cell."""
        if isinstance(cue, SlideCue):
            return dict(enumerate(counter_signs(self._index(cue) + 1, len(self._pictures)), TIMER_CELLS))
        return dict(enumerate(timer_signs(cue.seconds_left))) if isinstance(cue, TimerCue) else {}


def _key_steps(target: bpy.types.Object, channels: dict[tuple[str, int], Steps]) -> None:
    action, curves = new_action(target.name)
    for (path, axis), steps in channels.items():
        keys = np.array(list(steps.items()), np.float32)
        keys = keys[np.diff(keys[:, 1], prepend=np.inf) != 0]
        curve = curves.new(path, index=axis)
        curve.keyframe_points.add(len(keys))
        curve.keyframe_points.foreach_set("co", keys.ravel())
        curve.keyframe_points.foreach_set("interpolation", [_CONSTANT] * len(keys))
        curve.update()
    play_action(target, action)
