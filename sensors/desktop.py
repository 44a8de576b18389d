"""A participant walked by mouse and keys."""

import math
from collections.abc import Callable

from ..base.geometry import Vec3, clamp, direction, mix, smoothstep, turned, wrap_deg
from ..base.observation import Head, Observation

MOVES = {"forward": (0.0, 1.0), "back": (0.0, -1.0), "left": (-1.0, 0.0), "right": (1.0, 0.0)}
TURNS = {"turn_left": 1.0, "turn_right": -1.0}
_WALK_M_S, _RUN_M_S, _TURN_DEG_S = 1.1, 2.6, 80.0
_DEGREES_A_PIXEL = 0.15
_SWING_S, _ARM_M = 0.5, 0.75
_LONGEST_FRAME_S = 0.5


class DesktopWalker:
    def __init__(
        self, start: Vec3, eye_height_m: float, radius_m: float, least_y: float = -math.inf, pitch_deg: float = -4.0
    ) -> None:
        self.held: set[str] = set()
        """Names from MOVES and TURNS, and "run"."""
        self.eye_height_m = eye_height_m
        self._radius_m, self._least_y, self._first_pitch = radius_m, least_y, pitch_deg
        self._swing_s = _SWING_S
        self._pulled = self._stopped = False
        self.put_at(start)
        self._teleported = False

    def put_at(self, place: Vec3) -> None:
        self._x, self._y, self._yaw = place
        self._pitch = self._first_pitch
        self._teleported = True

    def jump_to(self, x: float, y: float) -> None:
        self._x, self._y, self._teleported = x, y, True

    def look(self, right_px: float, up_px: float) -> None:
        self._yaw = wrap_deg(self._yaw - right_px * _DEGREES_A_PIXEL)
        self._pitch = clamp(self._pitch + up_px * _DEGREES_A_PIXEL, -80.0, 80.0)

    def pull_trigger(self) -> None:
        self._pulled = True

    def stop(self) -> None:
        self._stopped = True

    def swing(self) -> None:
        self._swing_s = 0.0

    def sample(self, seconds: float, may_walk_to: Callable[[float, float], bool] | None = None) -> Observation:
        """Where the keys have taken the participant, `seconds` after the last sample."""
        last = self._x, self._y
        self._walk(min(seconds, _LONGEST_FRAME_S))
        if may_walk_to and not may_walk_to(self._x, self._y):
            along_a_wall = (self._x, last[1]), (last[0], self._y)
            self._x, self._y = next((spot for spot in along_a_wall if may_walk_to(*spot)), last)
        head = self._x, self._y, self.eye_height_m
        dx, dy = turned(0.22, -0.05, self._yaw)
        hand = self._x + dx, self._y + dy, self.eye_height_m - 0.7
        if self._swing_s < _SWING_S:
            # However slow the frames, one of them has the arm at full stretch.
            before, peak = self._swing_s, _SWING_S / 2
            self._swing_s = min(before + seconds, peak) if before < peak else before + seconds
            x, y, z = direction(self._yaw, self._pitch - 15.0)
            stretched = head[0] + x * _ARM_M, head[1] + y * _ARM_M, head[2] + z * _ARM_M
            hand = mix(hand, stretched, smoothstep(1.0 - abs(self._swing_s / peak - 1.0)))
        found = Observation(
            Head(head, (self._yaw, self._pitch, 0.0)),
            right=hand,
            right_trigger=float(self._pulled),
            teleported=self._teleported,
            stop=self._stopped,
        )
        self._pulled = self._teleported = self._stopped = False
        return found

    def _walk(self, seconds: float) -> None:
        self._yaw = wrap_deg(self._yaw + sum(TURNS.get(key, 0.0) for key in self.held) * _TURN_DEG_S * seconds)
        right, forward = (sum(MOVES[key][axis] for key in self.held if key in MOVES) for axis in (0, 1))
        if right or forward:
            stride = (_RUN_M_S if "run" in self.held else _WALK_M_S) * seconds / math.hypot(right, forward)
            dx, dy = turned(right * stride, forward * stride, self._yaw)
            if math.hypot(self._x + dx, self._y + dy) <= max(self._radius_m, math.hypot(self._x, self._y)):
                self._x, self._y = self._x + dx, max(self._least_y, self._y + dy)
