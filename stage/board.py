"""Instructions, scores and subtitles: a card that trails the head, clear of the body that is to be read."""

import math
import textwrap

import bpy
from mathutils import Matrix

from ..base.geometry import ease, wrap_deg
from ..base.intent import BoardCue
from ..base.observation import Head
from .cameras import head_matrix
from .card import Card, box

_DISTANCE_M = 0.9
_ABOVE_SIGHT_DEG, _BELOW_SIGHT_DEG = 22.5, -15.0
_CHARACTERS, _LINE = 72, 0.038
_SLACK_DEG = 20.0
_LAG_S = 0.35
_TITLE_SIZE, _TEXT_SIZE, _MARGIN = 0.05, 0.035, 0.03


class Board:
    def __init__(self, collection: bpy.types.Collection, *, is_low: bool = False) -> None:
        self._card, self._is_low = Card("Subtitles" if is_low else "Board", collection), is_low
        self._cue = self._drawn = BoardCue("")
        self._drawn_yaw = 0.0
        self._yaw: float | None = None
        self._pitch = 0.0

    def show(self, cue: BoardCue) -> None:
        self._cue = cue

    def follow(self, head: Head, seconds: float, nearest_m: float) -> None:
        """`nearest_m` is how far the nearest character stands: the card shrinks and comes closer to stay before it."""
        if not (self._cue.title or self._drawn.title):
            self._yaw = None
            return
        yaw, pitch, _ = head.angles or (0.0, 0.0, 0.0)
        if self._yaw is None:
            self._yaw, self._pitch = yaw, min(0.0, pitch)
        off = wrap_deg(yaw - self._yaw)
        self._yaw += ease(0.0, off, seconds, _LAG_S if abs(off) > _SLACK_DEG else 3 * _LAG_S)
        # It does not run from someone who looks up to read it.
        self._pitch = ease(self._pitch, min(0.0, pitch), seconds, _LAG_S)
        scale = min(1.0, max(0.2, (nearest_m - 0.22) / _DISTANCE_M))
        placed = head_matrix(Head(head.position, (self._yaw, self._pitch, 0.0))) @ Matrix.Scale(scale, 4)
        above = _DISTANCE_M * math.tan(math.radians(_BELOW_SIGHT_DEG if self._is_low else _ABOVE_SIGHT_DEG))
        self._card.object.matrix_world = placed @ Matrix.Translation((0.0, above, -_DISTANCE_M))
        if self._cue != self._drawn or abs(wrap_deg(self._yaw - self._drawn_yaw)) > 45.0:
            self._draw(placed)
            self._drawn, self._drawn_yaw = self._cue, self._yaw

    def _draw(self, facing: Matrix) -> None:
        card, (title, text) = self._card, self._cue
        lines = [line for part in text.splitlines() for line in textwrap.wrap(part, _CHARACTERS)] or [""]
        title_size, title_ink, ink = (_TEXT_SIZE, "tag", "white") if self._is_low else (_TITLE_SIZE, "white", "pale")
        half = max(card.width(title, title_size), *(card.width(line, _TEXT_SIZE) for line in lines)) / 2 + _MARGIN
        shapes = [
            box(-half, -0.074 - _LINE * len(lines), half, title_size - 0.038, "ground", 0, radius=0.016),
            card.text(title, 0.0, -0.043, title_size, title_ink, align=0.5),
            *(card.text(line, 0.0, -0.09 - _LINE * row, _TEXT_SIZE, ink, align=0.5) for row, line in enumerate(lines)),
        ]
        card.draw(shapes if title else [], facing)
