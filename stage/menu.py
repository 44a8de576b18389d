"""The participant's choices: a card that stands still, above the heads of those who wait for the answer."""

import math

import bpy
from mathutils import Matrix, Vector

from ..base.geometry import Vec3, wrap_deg
from ..base.intent import MenuCue
from ..base.observation import Head
from ..base.pointing import Ray
from .cameras import head_matrix
from .card import Card, box

_DISTANCE_M, _FOOT_DEG, _OUT_OF_SIGHT_DEG, _LEFT_BEHIND_M = 1.5, 1.5, 65.0, 1.0
_ROW, _GAP, _SIZE, _MARGIN = 0.085, 0.012, 0.056, 0.03
_FULL_SIZE_ROWS = 4
"""With more the card shrinks, or a flat screen would cut the question off."""


class Menu:
    def __init__(self, collection: bpy.types.Collection, story: str = "") -> None:
        """The letters of the `story` are made ready, for its subtitles too."""
        self._card = Card("Menu", collection)
        self._card.lettering.learn(story)
        self._card.object.show_in_front = True
        self.cue = MenuCue("")
        self.pointed_at: int | None = None
        self._drawn: object = (self.cue, None)
        self._seen_from: Head | None = None
        self._half, self._foot = 0.0, Matrix()

    def follow(self, head: Head) -> None:
        """It comes back to someone who has turned or walked away."""
        yaw = (head.angles or (0.0,))[0]
        if not self.cue.question:
            self._seen_from = None
        elif (seen := self._seen_from) is None or (
            abs(wrap_deg(yaw - (seen.angles or (0.0,))[0])) > _OUT_OF_SIGHT_DEG
            or math.dist(seen.position, head.position) > _LEFT_BEHIND_M
        ):
            self._seen_from, self._drawn = Head(head.position, (yaw, 0.0, 0.0)), None
            foot = Matrix.Translation((0.0, _DISTANCE_M * math.tan(math.radians(_FOOT_DEG)), -_DISTANCE_M))
            self._foot = head_matrix(self._seen_from) @ foot
        if self._drawn != (self.cue, self.pointed_at):
            self._drawn = self.cue, self.pointed_at
            self._draw()

    def place_of(self, choice: int) -> Vec3:
        x, y, z = self._card.object.matrix_world @ Vector((0.0, self._bottom(choice) + _ROW / 2, 0.0))
        return x, y, z

    def met_by(self, ray: Ray) -> tuple[int | None, float]:
        """The choice that a ray is on, and how far off that is."""
        into = self._card.object.matrix_world.inverted_safe()
        origin, way = into @ Vector(ray.origin), into.to_3x3() @ Vector(ray.direction)
        if self._seen_from and origin.z > 0.0 > way.z:
            met = origin + way * (metres := -origin.z / way.z)
            choice = -math.floor((met.y - self._bottom(0) + _GAP / 2) / (_ROW + _GAP))
            if abs(met.x) <= self._half and 0 <= choice < len(self.cue.choices):
                return choice, metres
        return None, _DISTANCE_M

    def _bottom(self, choice: int) -> float:
        return (len(self.cue.choices) - 1 - choice) * (_ROW + _GAP)

    def _draw(self) -> None:
        card, (question, choices, chosen) = self._card, self.cue
        scale = min(1.0, (_FULL_SIZE_ROWS + 1) / (len(choices) + 1))
        card.object.matrix_world = self._foot @ Matrix.Scale(scale, 4)
        labels = [f"{number}   {choice}" for number, choice in enumerate(choices, 1)]
        self._half = half = max(card.width(text, _SIZE) for text in (question, *labels)) / 2 + _MARGIN
        top = self._bottom(-1)
        shapes = [
            box(-half - _MARGIN, -_MARGIN, half + _MARGIN, top + _ROW + _GAP, "ground", 0, radius=0.025),
            card.text(question, 0.0, top + 0.025, _SIZE, "pale", align=0.5),
        ]
        for choice, label in enumerate(labels):
            fill = "tag" if choice == chosen else "dominance" if choice == self.pointed_at else "track"
            shapes.append(box(-half, bottom := self._bottom(choice), half, bottom + _ROW, fill, radius=0.015))
            shapes.append(
                card.text(label, _MARGIN - half, bottom + 0.026, _SIZE, "ground" if choice == chosen else "white")
            )
        card.draw(shapes if question else [], card.object.matrix_world)
