"""All that is known of the participant, and all that the operator did, at one instant."""

import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from .geometry import Vec3, mix, wrap_deg
from .joints import Joints
from .voice import Voice

TICK_HZ = 90
TICK_S = 1 / TICK_HZ
TRIGGER_PULLED = 0.5
MAX_SIGNAL = 1e30
_FASTEST_M_S = 12.0


class Head(NamedTuple):
    position: Vec3
    angles: Vec3 | None = None
    """Yaw, pitch and roll, where the source knows them."""


class Command(NamedTuple):
    """Something the operator did. `value` is JSON data."""

    name: str
    value: Any = None


class Observation(NamedTuple):
    """A part that is None is not tracked."""

    head: Head | None = None
    left: Vec3 | None = None
    right: Vec3 | None = None
    left_trigger: float = 0.0
    right_trigger: float = 0.0
    teleported: bool = False
    """The participant was put here, and did not walk."""
    commands: tuple[Command, ...] = ()
    stop: bool = False
    """The participant has pressed the button that ends the scene."""
    grips: tuple[Vec3 | None, ...] = (None, None)
    """Yaw, pitch and roll of the left and right controller."""
    trackers: tuple[Vec3 | None, ...] = (None, None, None)
    """On the hips, the left foot and the right foot."""
    body: Joints | None = None
    """To the millimetre. It is the same object until the sensor gives another frame."""
    from_body: tuple[bool, ...] = (False, False, False)
    """Whether the body stands in for the head, the left hand and the right hand."""
    unmapped: tuple[float, float] = (0.0, 0.0)
    """Walking that the scene has taken off every position."""
    after_gap: bool = False
    """What the body stands in for was held through a dropout, and has now caught up."""
    posture: str = ""
    """A posture's name, from an input that gives it in place of a body."""
    voice: Voice | None = None
    signals: Mapping[str, float] = MappingProxyType({})
    """The latest of each measure from outside, such as a heart rate. One that is lost is left out."""

    def rounded(self) -> "Observation":
        """To the digits that a recording holds, so that a replay reads the very same numbers."""
        head = self.head
        position = _rounded(head.position, 1e4) if head else None
        return Observation(
            Head(position, _rounded(head.angles, 1e2)) if head and position and any(position) else None,
            _rounded(self.left, 1e4),
            _rounded(self.right, 1e4),
            round(self.left_trigger, 2) if self.left_trigger else 0.0,
            round(self.right_trigger, 2) if self.right_trigger else 0.0,
            self.teleported,
            self.commands,
            self.stop,
            tuple(_rounded(angles, 1e1) for angles in self.grips) if any(self.grips) else self.grips,
            tuple(_rounded(place, 1e4) for place in self.trackers) if any(self.trackers) else self.trackers,
            self.body,
            self.from_body,
            (round(self.unmapped[0], 4) + 0.0, round(self.unmapped[1], 4) + 0.0) if any(self.unmapped) else (0.0, 0.0),
            self.after_gap,
            self.posture,
            self.voice and self.voice.rounded(),
            self.signals and _rounded_signals(self.signals),
        )


def _rounded(vector: Vec3 | None, steps: float) -> Vec3 | None:
    """To so many steps a unit. `round` with digits goes by way of text, which is slow."""
    if vector is None:
        return None
    try:
        return round(vector[0] * steps) / steps, round(vector[1] * steps) / steps, round(vector[2] * steps) / steps
    except (ValueError, OverflowError):  # It is not finite.
        return None


def _rounded_signals(signals: Mapping[str, float]) -> dict[str, float]:
    """To significant digits, since one signal may be in volts and the next in milliseconds."""
    return {name: float(f"{value:.7g}") + 0.0 for name, value in signals.items() if abs(value) <= MAX_SIGNAL}


def is_leap(metres: float, seconds: float) -> bool:
    """No one runs this fast, so it is a teleport that the input did not mark."""
    return metres > _FASTEST_M_S * max(seconds, TICK_S)


def between(before: Observation, after: Observation, share: float, seconds: float) -> Observation:
    """`share` of the way between two samples `seconds` apart.

    Nothing is made up across a loss, a teleport or a change of source. The body is the newer one, as it came.
    """
    stride = math.dist(before.head.position[:2], after.head.position[:2]) if before.head and after.head else 0.0
    if after.teleported or after.after_gap or is_leap(stride, seconds) or before.from_body != after.from_body:
        return before._replace(teleported=False, commands=(), stop=False, after_gap=False)
    head = None
    if before.head and after.head:
        angles = None
        if before.head.angles and after.head.angles:
            yaw, pitch, roll = (
                wrap_deg(start + wrap_deg(end - start) * share)
                for start, end in zip(before.head.angles, after.head.angles, strict=True)
            )
            angles = yaw, pitch, roll
        head = Head(mix(before.head.position, after.head.position, share), angles)
    return Observation(
        head,
        mix(before.left, after.left, share) if before.left and after.left else None,
        mix(before.right, after.right, share) if before.right and after.right else None,
        before.left_trigger,
        before.right_trigger,
        grips=after.grips,
        trackers=after.trackers,
        body=after.body,
        from_body=after.from_body,
        unmapped=mix((*before.unmapped, 0.0), (*after.unmapped, 0.0), share)[:2],
        posture=before.posture,
        voice=before.voice,
        signals=before.signals,
    )
