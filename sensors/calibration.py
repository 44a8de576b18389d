"""Finds where a body sensor stands in the headset's room, from a walk that both have seen."""

from typing import NamedTuple

import numpy as np

from ..base.errors import AffectStageError
from ..base.geometry import direction
from ..base.joints import EYES_AHEAD_M, JOINT
from ..base.observation import Head
from .frames import TRACKED, Floats, Person, Plane
from .placement import Placement

WALK_S = 10.0
_LEAST_SAMPLES, _LEAST_SPREAD_M, _LEAST_WIDTH_M, _WORST_ERROR_M = 30, 0.25, 0.12, 0.08
_DELAYS_S, _FINER_S = np.arange(-0.04, 0.3, 0.02), np.arange(-0.012, 0.013, 0.002)
_MOST_CIRCLING = 0.8
_FLOOR_WORTH_M = 0.5
"""The sensor's floor counts as much for its tilt as a walk of this radius."""
_EYES_PRIOR = 0.02
_OUTLIER_MEDIANS = 3.0


class Calibration(NamedTuple):
    placement: Placement
    error_m: float
    """What is left between the two heads, as a root mean square."""
    delay_s: float
    """How much later than the headset the sensor tells a move."""


def _circling(worn: Floats) -> float:
    """1 for a steady circle, on which a sensor that is late cannot be told from one that is turned."""
    (x, y), (dx, dy) = (worn[1:, 1:3] - worn[:, 1:3].mean(axis=0)).T, np.diff(worn[:, 1:3], axis=0).T
    return float(abs(x @ dy - y @ dx) / np.sqrt((x @ x + y @ y) * (dx @ dx + dy @ dy)))


class CalibrationWalk:
    def __init__(self) -> None:
        self._seen: list[tuple[float, ...]] = []
        self._worn: list[tuple[float, ...]] = []
        self._floor: Plane | None = None

    @property
    def seconds(self) -> float:
        """Since both first saw the participant."""
        return self._worn[-1][0] - max(self._seen[0][0], self._worn[0][0]) if self._seen and self._worn else 0.0

    def add_body(self, time_s: float, person: Person, floor: Plane | None) -> None:
        if person.states[JOINT["Head"]] == TRACKED:
            self._seen.append((time_s, *person.joints[JOINT["Head"]]))
            self._floor = floor or self._floor

    def add_headset(self, time_s: float, in_room: Head) -> None:
        if not self._worn or time_s > self._worn[-1][0]:
            self._worn.append((time_s, *in_room.position, *direction(*(in_room.angles or (0.0, 0.0))[:2])))

    def solve(self) -> Calibration:
        seen, worn = np.array(self._seen).reshape(-1, 4), np.array(self._worn).reshape(-1, 7)
        if len(worn):
            seen = seen[(seen[:, 0] > worn[0, 0] + _DELAYS_S[-1]) & (seen[:, 0] < worn[-1, 0] + _DELAYS_S[0])]
        if len(seen) < _LEAST_SAMPLES or len(worn) < 3:
            raise AffectStageError("The sensor hardly saw the head. Stay 1.5 to 4 m before it, and calibrate again.")
        width, length = np.sqrt(np.abs(np.linalg.eigvalsh(np.cov(worn[:, 1:3].T))))
        if length < _LEAST_SPREAD_M or width < _LEAST_WIDTH_M:
            raise AffectStageError(
                "The walk was too small. Walk a loop at least a metre across and back, and calibrate again."
            )
        if _circling(worn) > _MOST_CIRCLING:
            raise AffectStageError("The walk went only one way round. Turn back half-way, and calibrate again.")
        best = self._best_fit(seen, worn, _DELAYS_S)
        best = self._best_fit(seen, worn, best.delay_s + _FINER_S)
        if best.error_m > _WORST_ERROR_M:
            raise AffectStageError(
                f"Sensor and headset disagree by {100 * best.error_m:.0f} cm, so nothing was changed. "
                "Have only the headset's wearer in view, and calibrate again."
            )
        return best

    def _best_fit(self, seen: Floats, worn: Floats, delays_s: Floats) -> Calibration:
        return min((self._fit(seen, worn, delay_s) for delay_s in delays_s.tolist()), key=lambda fit: fit.error_m)

    def _fit(self, seen: Floats, worn: Floats, delay_s: float) -> Calibration:
        poses = np.column_stack([np.interp(seen[:, 0] - delay_s, worn[:, 0], column) for column in worn.T[1:]])
        heads, eyes, ahead = seen[:, 1:], poses[:, :3], poses[:, 3:]
        kept, behind_m = np.ones(len(seen), bool), EYES_AHEAD_M
        for _ in range(5):
            middles = eyes - behind_m * ahead
            turn = self._best_turn(heads[kept], middles[kept])
            gaps, looks = (eyes - heads @ turn.T)[kept], ahead[kept] - ahead[kept].mean(axis=0)
            # How far the head's middle lies behind the headset shows only as the head turns.
            behind_m = ((gaps * looks).sum(axis=1).mean() + _EYES_PRIOR * EYES_AHEAD_M) / (
                (looks * looks).sum(axis=1).mean() + _EYES_PRIOR
            )
            placement = Placement(turn, (gaps - behind_m * ahead[kept]).mean(axis=0))
            misses = np.linalg.norm(placement.of(heads) + behind_m * ahead - eyes, axis=1)
            kept = misses <= _OUTLIER_MEDIANS * np.median(misses)
        return Calibration(placement, float(np.sqrt(np.mean(misses[kept] ** 2))), delay_s)

    def _best_turn(self, start: Floats, end: Floats) -> Floats:
        """Kabsch's solution."""
        spread = (end - end.mean(axis=0)).T @ (start - start.mean(axis=0)) / len(start)
        if self._floor:
            spread[2] += _FLOOR_WORTH_M**2 * np.array(self._floor[:3])
        left, _, right = np.linalg.svd(spread)
        turn: Floats = left @ np.diag((1.0, 1.0, np.linalg.det(left @ right))) @ right
        return turn
