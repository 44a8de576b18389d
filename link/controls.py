"""The puppeteer's controls. Keys, the mouse, a gamepad and the body all come down to a Move and a few orders."""

import math
from collections.abc import Sequence

from ..base.errors import AffectStageError
from ..base.observation import Observation
from ..behaviour.puppet import micro_poses
from .fitting import Fitting, Stance, centred, load_fits, save_fit, stance_of
from .messages import read_words
from .pipe import Pipe
from .pose_weights import Weights, dial, pose_weights
from .station import Station

GAMEPAD_BEHAVIOURS = "a", "y", "up", "left", "x", "down", "b"
"""The buttons for a scene's behaviours, in their order."""
_DEAD_ZONE, _FLAPS_HZ = 0.15, 4.0
Stick = tuple[float, float]


def within_reach(x: float, y: float) -> Stick:
    reach = max(1.0, math.hypot(x, y))
    return x / reach, y / reach


class Controls:
    def __init__(self, station: Station) -> None:
        self._station = station
        self.mode = "two"
        self.point: Stick = 0.0, 0.0
        """On the dial of poses."""
        self.face: Stick = 0.0, 0.0
        self.is_flapping = False
        """The lips move with no voice."""
        self.weights: Weights = ()
        self.fitting: Fitting | None = None
        self.message = ""
        self._puppeteer, self._anchors = "", dict[str, Stance]()
        self._rest: Stance | None = None
        self._uses_body = False
        self._gamepad: Pipe | None = None
        self._gamepad_fault, self._sticks, self._trigger = "", [(0.0, 0.0), (0.0, 0.0)], 0.0
        self._poses: tuple[object, str, list[str]] = None, "", []

    @property
    def avatars(self) -> list[str]:
        setup = self._station.setup
        return [role.avatar for role in setup.layout.roles] if setup and setup.scene.behaviours else []

    @property
    def behaviours(self) -> list[str]:
        return list(self._station.setup.scene.behaviours) if self._station.setup else []

    @property
    def poses(self) -> list[str]:
        """Of the character that is being played."""
        setup, avatar = self._station.setup, self._station.playing
        if self._poses[0] is not setup or self._poses[1] != avatar:
            self._poses = (
                setup,
                avatar,
                [clip.name for clip in micro_poses(setup.index, avatar)] if setup and avatar else [],
            )
        return self._poses[2]

    @property
    def faults(self) -> list[str]:
        return list(filter(None, (self._gamepad.fault, self._gamepad_fault))) if self._gamepad else []

    def take(self, place: int) -> None:
        if place < len(self.avatars):
            self._station.take(self.avatars[place])
            self.point = 0.0, 0.0

    def take_next(self, step: int) -> None:
        """Those whom others play are passed over."""
        names, playing = self.avatars, self._station.playing
        start = names.index(playing) if playing else -1 if step > 0 else 0
        places = ((start + step * count) % len(names) for count in range(1, len(names) + 1))
        if (free := next((place for place in places if names[place] not in self._station.players), None)) is not None:
            self.take(free)

    def hand_back(self) -> None:
        if self._station.playing:
            self._station.take("")

    def strike_pose(self, place: int) -> None:
        self.point = dial(self.poses).get(place, self.point)

    def act(self, place: int) -> None:
        if not self._station.wanted:
            raise AffectStageError("Take a character first.")
        if place < len(self.behaviours):
            self._station.order("act", avatar=self._station.wanted, behaviour=self.behaviours[place])

    def use_gamepad(self, is_used: bool) -> None:
        if self._gamepad and not is_used:
            self._gamepad.close()
        self._gamepad = (self._gamepad or Pipe("gamepad")) if is_used else None

    def use_body(self, puppeteer: str | None) -> None:
        """Where they are when they are next seen is taken for their resting place."""
        self._uses_body, self._rest, self._puppeteer = puppeteer is not None, None, (puppeteer or "").strip()
        self._anchors = load_fits().get(self._puppeteer, {}) if self._uses_body else {}
        self.message = "Press Calibrate, and hold each pose." if self._uses_body and not self._anchors else ""

    def calibrate(self, puppeteer: str) -> None:
        if not self.poses:
            raise AffectStageError("Take a character first. They will show each pose that you are asked for.")
        self.use_body(puppeteer)
        self.fitting, self.message = Fitting(self.poses), ""

    def step(self, now_s: float, seconds: float, seen: Observation) -> None:
        """`seen` is the puppeteer's own body."""
        self._read_gamepad(now_s)
        if not (poses := self.poses):
            self.weights, self.fitting = (), None
            return
        stance = stance_of(seen) if self._uses_body else None
        if self.fitting:
            self._fit(self.fitting, stance, seconds, poses)
        else:
            self.weights = self._weights(stance, poses)
        flap = 0.5 - 0.5 * math.cos(math.tau * _FLAPS_HZ * now_s) if self.is_flapping else 0.0
        turn, amount = math.atan2(*self.face) / math.tau % 1.0, min(1.0, math.hypot(*self.face))
        self._station.move(self.weights or ((0, 1.0),), (turn, amount), max(self._station.mouth, flap, self._trigger))

    def close(self) -> None:
        self.use_gamepad(False)

    def _weights(self, stance: Stance | None, poses: Sequence[str]) -> Weights:
        """A body that is lost for a moment leaves the character as it is."""
        before = self.weights[0][0] if self.weights else -1
        if not (anchors := {place: self._anchors[name] for place, name in enumerate(poses) if name in self._anchors}):
            return pose_weights(self.point, dial(poses), self.mode, before)
        if stance is None:
            return tuple((pose, weight) for pose, weight in self.weights if pose < len(poses))
        self._rest = self._rest or stance
        return pose_weights(centred(stance, self._rest), anchors, self.mode, before)

    def _fit(self, fitting: Fitting, stance: Stance | None, seconds: float, poses: Sequence[str]) -> None:
        fitting.add(stance, seconds)
        if fitting.pose in poses:
            self.weights = ((poses.index(fitting.pose), 1.0),)
            self._rest = stance if fitting.pose == poses[0] and stance else self._rest
            return
        self.fitting = None
        try:
            save_fit(self._puppeteer, anchors := fitting.anchors())
        except (AffectStageError, OSError) as error:
            self.message = str(error)
        else:
            self._anchors, self.message = self._anchors | anchors, "Calibrated."

    def _read_gamepad(self, now_s: float) -> None:
        for message in self._gamepad.read(now_s) if self._gamepad else ():
            match read_words(message):
                case ["axes", *axes, trigger]:
                    self._move_sticks(axes, trigger)
                    self._gamepad_fault = ""
                case ["press", "previous" | "next" as way]:
                    self.take_next(1 if way == "next" else -1)
                case ["press", "back"]:
                    self.hand_back()
                case ["press", button] if button in GAMEPAD_BEHAVIOURS and self._station.wanted:
                    self.act(GAMEPAD_BEHAVIOURS.index(button))
                case ["fault" | "broken", fault]:
                    self._move_sticks([0.0] * 4, 0.0)
                    self._gamepad_fault = fault

    def _move_sticks(self, axes: Sequence[float], trigger: float) -> None:
        """A stick at rest leaves the dial to the keys and the mouse."""
        left, right = (
            within_reach(x, y) if math.hypot(x, y) > _DEAD_ZONE else (0.0, 0.0) for x, y in (axes[:2], axes[2:])
        )
        self.point = self.point if left == self._sticks[0] else left
        self.face = self.face if right == self._sticks[1] else right
        self._sticks, self._trigger = [left, right], max(0.0, trigger)
