"""Reads a clip's own curves, for the corrections that must know more than the NLA's mix of them."""

from collections.abc import Sequence

import bpy
from mathutils import Quaternion, Vector

from ..base.intent import ClipPlay


class ClipCurves:
    def __init__(self, bones: Sequence[str], actions: dict[str, bpy.types.Action], seconds: dict[str, float]) -> None:
        channels = [(bones[0], "location", 3), *((bone, "rotation_quaternion", 4) for bone in bones)]
        self._actions, self._seconds = actions, seconds
        self._curves = {name: _curves_of(action, channels) for name, action in actions.items()}

    def has(self, play: ClipPlay) -> bool:
        """Whether the clip turns the first bone."""
        return any(self._curves[play.name][1])

    def at(self, play: ClipPlay) -> tuple[Vector, list[Quaternion]]:
        """The first bone's location and each one's rotation, as a pose bone holds them."""
        action = self._actions[play.name]
        first, last = action.frame_range
        frame = first + (last - first) * min(max(play.time_s / self._seconds[play.name], 0.0), 1.0)
        shift, *turns = (
            [curve.evaluate(frame) if curve else float(len(own) == 4 and not n) for n, curve in enumerate(own)]
            for own in self._curves[play.name]
        )
        return Vector(shift), [Quaternion(turn).normalized() for turn in turns]


def _curves_of(
    action: bpy.types.Action, channels: Sequence[tuple[str, str, int]]
) -> list[list[bpy.types.FCurve | None]]:
    curves = action.fcurves if bpy.app.version < (4, 4) else action.layers[0].strips[0].channelbags[0].fcurves
    return [
        [curves.find(f'pose.bones["{name}"].{kind}', index=number) for number in range(width)]
        for name, kind, width in channels
    ]


def mean(weights: Sequence[float], values: Sequence[Vector | Quaternion]) -> Vector | Quaternion:
    total = values[0] * (weights[0] / sum(weights))
    for weight, value in zip(weights[1:], values[1:], strict=True):
        total = total + value * (weight / sum(weights))
    return total
