"""Where a character looks. The eyes lead, the head follows and the chest comes last."""

import math
import random

from ..base.geometry import Vec3, clamp, direction, ease, pitch_towards, wrap_deg, yaw_towards
from ..base.intent import Gaze
from ..emotion_model.mood import Mood

CHEST_LIMIT_DEG = 18.0
NECK_LIMIT_DEG = 58.0
NECK_PITCH_DEG = (-32.0, 25.0)
EYE_LIMIT_DEG = 32.0
_EYE_LAG_S, _HEAD_LAG_S, _CHEST_LAG_S = 0.03, 0.24, 0.7
_BLINK_S = 0.2
_FIRST_LOOK_S = 2.5
_IDLE_RANGE_M = 8.0


def aversion(mood: Mood) -> float:
    """The share of the time that a character looks away from the person it attends to."""
    unease = max(0.0, -mood.pleasure) * max(0.0, -mood.dominance)
    return clamp(0.17 - 0.25 * mood.dominance - 0.45 * min(0.0, mood.dominance) + 0.4 * unease, 0.04, 0.75)


class GazeController:
    def __init__(self, chance: random.Random, yaw_deg: float) -> None:
        self.meets_eyes = False
        self.is_steady = False
        """What it attends to does not look back, so there is nothing to avoid."""
        self._chance = chance
        self._attending = False
        self._hold_s = 0.0
        self._glance = (0.0, -3.0)
        """Yaw and pitch away from the person, or from straight ahead when there is none."""
        self._eye_yaw, self._eye_pitch, self._range = yaw_deg, 0.0, _IDLE_RANGE_M
        self._turn = self._head_pitch = self._chest_yaw = 0.0
        self._since_blink_s, self._blink_gap_s = 1.0, chance.uniform(1.5, 4.0)

    @property
    def blink(self) -> float:
        """The lids close fast and open more slowly."""
        share = self._since_blink_s / _BLINK_S
        return max(0.0, min(1.0, share / 0.25, (1.0 - share) / 0.55))

    def look_anew(self) -> None:
        self._look((0.0, 0.0), _FIRST_LOOK_S)

    def step(self, seconds: float, eye: Vec3, body_yaw: float, person: Vec3 | None, mood: Mood, tempo: float) -> Gaze:
        self._hold_s -= seconds
        if (person is not None) != self._attending:
            self._attending = person is not None
            self.look_anew()
        elif self._hold_s <= 0.0:
            self._choose_next_look(mood, tempo)
        yaw, pitch, distance = 0.0, 0.0, _IDLE_RANGE_M
        if person is not None:
            dx, dy, dz = person[0] - eye[0], person[1] - eye[1], person[2] - eye[2]
            yaw, pitch = wrap_deg(yaw_towards(dx, dy) - body_yaw), pitch_towards(dx, dy, dz)
            distance = max(0.3, math.hypot(dx, dy, dz))
        reach = CHEST_LIMIT_DEG + NECK_LIMIT_DEG
        self.meets_eyes = self._attending and self._glance == (0.0, 0.0) and abs(yaw) < reach + EYE_LIMIT_DEG

        head_share = 0.45 if self._attending else 0.65
        turn = clamp(0.92 * yaw + head_share * self._glance[0], -reach, reach)
        nod = clamp(0.7 * pitch + head_share * self._glance[1], *NECK_PITCH_DEG)
        self._turn = ease(self._turn, turn, seconds * tempo, _HEAD_LAG_S)
        self._head_pitch = ease(self._head_pitch, nod, seconds * tempo, _HEAD_LAG_S)
        self._chest_yaw = ease(self._chest_yaw, turn * CHEST_LIMIT_DEG / reach, seconds * tempo, _CHEST_LAG_S)
        head_yaw = clamp(self._turn - self._chest_yaw, -NECK_LIMIT_DEG, NECK_LIMIT_DEG)

        # The eyes are held in the scene's frame, so that they stay on their mark while the body turns.
        face = head_yaw + self._chest_yaw
        eye_yaw = ease(wrap_deg(self._eye_yaw - body_yaw), yaw + self._glance[0], seconds, _EYE_LAG_S)
        self._eye_yaw = body_yaw + clamp(eye_yaw, face - EYE_LIMIT_DEG, face + EYE_LIMIT_DEG)
        eye_pitch = ease(self._eye_pitch, pitch + self._glance[1], seconds, _EYE_LAG_S)
        self._eye_pitch = clamp(eye_pitch, self._head_pitch - EYE_LIMIT_DEG, self._head_pitch + EYE_LIMIT_DEG)
        self._range = ease(self._range, distance, seconds, _EYE_LAG_S)

        self._since_blink_s += seconds
        if self._since_blink_s > self._blink_gap_s:
            self._since_blink_s = 0.0
            self._blink_gap_s = self._chance.uniform(2.0, 6.0) * (1.0 - 0.4 * mood.arousal)
        x, y, z = direction(self._eye_yaw, self._eye_pitch)
        target = eye[0] + x * self._range, eye[1] + y * self._range, eye[2] + z * self._range
        return Gaze(target, head_yaw, self._head_pitch, self._chest_yaw)

    def _choose_next_look(self, mood: Mood, tempo: float) -> None:
        uniform = self._chance.uniform
        cycle_s = uniform(3.5, 6.5) / tempo
        if not self._attending:
            self._look((uniform(-45.0, 45.0), uniform(-10.0, 6.0) + 10.0 * min(0.0, mood.dominance)), cycle_s * 0.6)
        elif self._glance == (0.0, 0.0) and not self.is_steady:
            aside = self._chance.choice((-1.0, 1.0)) * uniform(16.0, 30.0)
            down = uniform(-24.0, -12.0) if mood.dominance < 0 else uniform(-5.0, 6.0)
            self._look((aside, down), max(0.4, cycle_s * aversion(mood)))
        else:
            self._look((0.0, 0.0), cycle_s * (1.0 - aversion(mood)))

    def _look(self, glance: tuple[float, float], hold_s: float) -> None:
        if abs(glance[0] - self._glance[0]) > 24.0 and self._since_blink_s > 1.0:
            self._blink_gap_s = 0.0  # People blink on a large shift of gaze.
        self._glance, self._hold_s = glance, hold_s
