"""Turns an arm or a leg. A turn is away from the resting rig, which faces -Y with its left at +X."""

import math

from mathutils import Matrix, Quaternion, Vector

from ...base.geometry import clamp, smoothstep

UP, FORWARD, LEFT = Vector((0.0, 0.0, 1.0)), Vector((0.0, -1.0, 0.0)), Vector((1.0, 0.0, 0.0))
_FASTEST_ROLL = math.radians(600.0)
_STRAIGHT, _BENT = 0.15, 0.5
"""Sines of the bend. A nearly straight limb does not show which way its joint points."""


def axes(along: Vector, towards: Vector) -> Quaternion:
    """Takes X along the first, and Y towards the second."""
    along = along.normalized()
    if not along.length_squared:
        return Quaternion()
    third = along.cross(towards)
    third = (third if third.length_squared > 1e-10 else along.orthogonal()).normalized()
    return Matrix((along, third.cross(along), third)).to_quaternion().conjugated()


def angle_about(axis: Vector, start: Vector, end: Vector) -> float:
    return math.atan2(axis.dot(start.cross(end)), start.dot(end) - axis.dot(start) * axis.dot(end))


class _Segment:
    """It rolls about itself only so fast, which is why no limb can flip."""

    def __init__(self, span: Vector, hinge: Vector) -> None:
        self.length = span.length
        self._from_rest = axes(span, hinge).conjugated()
        self.last: tuple[Vector, Vector] | None = None

    def aim(self, along: Vector, hinge: Vector, seconds: float) -> tuple[Quaternion, Vector]:
        if self.last:
            carried = self.last[0].rotation_difference(along) @ self.last[1]
            most = _FASTEST_ROLL * seconds
            hinge = Quaternion(along, clamp(angle_about(along, carried, hinge), -most, most)) @ carried
        turn = axes(along, hinge)
        self.last = along, turn @ Vector((0.0, 1.0, 0.0))
        return turn @ self._from_rest, self.last[1]


class Limb:
    def __init__(self, joints: list[Vector], bends_to: Vector, middle: Vector, most_roll_deg: float) -> None:
        """`joints` are its three at rest. Hanging, it bends towards `bends_to`. `middle` is the middle of its range."""
        upper, lower = joints[1] - joints[0], joints[2] - joints[1]
        bend = upper.normalized().cross(lower.normalized())
        hinge = bend if bend.length > _BENT else upper.cross(bends_to)
        self.upper, self.lower = _Segment(upper, hinge), _Segment(lower, hinge)
        self._middle = middle.normalized()
        self._middle_hinge = (-UP).rotation_difference(self._middle) @ bends_to.cross(UP)
        self._most_roll = math.radians(most_roll_deg)

    def forget(self) -> None:
        self.upper.last = self.lower.last = None

    def aim(self, parent: Quaternion, upper: Vector, lower: Vector, seconds: float) -> tuple[Quaternion, Quaternion]:
        """The turns that point its two parts along these unit vectors."""
        usual = parent @ self._middle.rotation_difference(parent.conjugated() @ upper) @ self._middle_hinge
        bend, most = upper.cross(lower), self._most_roll
        roll = angle_about(upper, usual, bend)
        # A joint that seems to bend backwards is the sensor's noise.
        trust = smoothstep((bend.length - _STRAIGHT) / (_BENT - _STRAIGHT)) * smoothstep((2.8 - abs(roll)) / 0.6)
        turn, hinge = self.upper.aim(upper, Quaternion(upper, trust * clamp(roll, -most, most)) @ usual, seconds)
        return turn, self.lower.aim(lower, hinge, seconds)[0]

    def reaching(self, span: Vector, pole: Vector, most_stretch: float = 1.0) -> tuple[Vector, Vector, float]:
        """The two directions that take its end over `span` with the joint towards `pole`, and the stretch needed."""
        stretch = clamp(span.length / (0.99 * (self.upper.length + self.lower.length)), 1.0, most_stretch)
        upper, lower = self.upper.length * stretch, self.lower.length * stretch
        reach = clamp(span.length, 0.25 * (upper + lower), 0.999 * (upper + lower))
        along = (upper**2 - lower**2 + reach**2) / (2.0 * reach)
        aside, turn = math.sqrt(max(0.0, upper**2 - along**2)), axes(span, pole)
        first, second = Vector((along, aside, 0.0)), Vector((reach - along, -aside, 0.0))
        return turn @ first.normalized(), turn @ second.normalized(), stretch
