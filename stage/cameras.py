"""Where a video is filmed from."""

import math

from mathutils import Euler, Matrix, Vector

from ..base.geometry import ease, mix, pitch_towards, turned, wrap_deg, yaw_towards
from ..base.observation import Head
from ..scenes.definition import Layout
from ..session.playback import Moment

LENSES_MM = {"participant": 21.0, "observer": 30.0}
_OBSERVER_LAG_S = 0.8
_OBSERVER_AZIMUTH_DEG = 58.0
"""Round from behind the participant, so that the avatar's face is seen."""
_OBSERVER_ROAM_M = 10.5
_OVER_THE_HALL = Head((0.6, -3.0, 2.6), (8.0, -13.0, 0.0))
"""From before the screen: the faces, the lectern's slide, and the speaker's arms clear of the overlay."""


def head_matrix(head: Head) -> Matrix:
    """A camera's or a viewport's matrix, looking as the head does."""
    yaw, pitch, roll = map(math.radians, head.angles or (0.0, 0.0, 0.0))
    looking = Euler((math.pi / 2 + pitch, 0.0, yaw)).to_matrix() @ Matrix.Rotation(-roll, 3, "Z")
    return Matrix.Translation(Vector(head.position)) @ looking.to_4x4()


class Observer:
    """Keeps the participant and the first avatar in the picture, from the side."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._pose: tuple[Head, float] | None = None

    def view(self, moment: Moment, seconds: float) -> Head:
        if (fixed := self._layout.observer_in(moment.place, moment.view.position)) or not moment.intents:
            self._pose = None
            return fixed or _OVER_THE_HALL
        x, y, _ = moment.view.position
        avatar = moment.lead or moment.intents[0]
        apart = math.hypot(avatar.x - x, avatar.y - y)
        # Once they are far apart, the camera stays by the participant and looks past them.
        share = min(0.5, 3.0 / max(apart, 1e-6))
        middle = mix((x, y, 1.0), (avatar.x, avatar.y, 1.0), share)
        line = yaw_towards(avatar.x - x, avatar.y - y)
        if self._pose:
            line = self._pose[1] + ease(0.0, wrap_deg(line - self._pose[1]), seconds, 3 * _OBSERVER_LAG_S)
        azimuth = _OBSERVER_AZIMUTH_DEG * min(1.0, 4.0 / max(apart, 1e-6))
        dx, dy = turned(0.0, -(3.2 + 0.9 * share * apart), line + azimuth)
        inside = min(1.0, _OBSERVER_ROAM_M / max(math.hypot(middle[0] + dx, middle[1] + dy), 1e-6))
        position = (middle[0] + dx) * inside, (middle[1] + dy) * inside, 1.55
        if self._pose:
            position = mix(self._pose[0].position, position, ease(0.0, 1.0, seconds, _OBSERVER_LAG_S))
        to = [aim - at for aim, at in zip(middle, position, strict=True)]
        self._pose = Head(position, (yaw_towards(to[0], to[1]), pitch_towards(*to), 0.0)), line
        return self._pose[0]
