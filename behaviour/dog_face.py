"""A dog's tail, ears, mouth and eyes, from its mood and how hard it has run."""

import math
import random
from collections.abc import Mapping

from ..base.geometry import clamp
from ..emotion_model.mood import Mood

_LAG_S, _BLINK_S, _THINK_S = 0.2, 0.22, 0.1
_PANT_HZ, _BREATH_BACK_S = 3.2, 9.0
_TIP_LAG = 1.1
"""Radians by which the tip of the tail trails its root."""


class DogFace:
    def __init__(self, chance: random.Random, zest: float) -> None:
        self._chance, self._zest = chance, zest
        self._goal = [0.0] * 9
        self._shown = [0.0] * 9
        self._wag, self._wag_hz, self._pant = chance.uniform(0.0, math.tau), 2.0, 0.0
        self._puffed = self._tilt = self._until_tilt_s = self._until_thought_s = 0.0
        self._since_blink_s, self._blink_gap_s = 1.0, chance.uniform(1.5, 4.0)

    def is_due(self, seconds: float) -> bool:
        self._until_thought_s -= seconds
        return self._until_thought_s <= 0.0

    def think(
        self, mood: Mood, felt: Mapping[str, float], pose: str, effort: float, *, watches: bool, carries: bool
    ) -> None:
        """`felt` is the expression that a person would have. `effort` is 1 at a run."""
        pleasure, arousal, dominance = mood
        self._until_thought_s = _THINK_S
        self._puffed += (effort - self._puffed) * _THINK_S / (2.0 if effort > self._puffed else _BREATH_BACK_S)
        self._until_tilt_s -= _THINK_S
        if self._until_tilt_s <= 0.0:
            self._until_tilt_s = self._chance.uniform(1.2, 3.5)
            self._tilt = self._chance.choice((-0.8, 0.0, 0.0, 0.8))
        glad = clamp(1.7 * pleasure + 0.6 * felt.get("mouthSmileLeft", 0.0) + 0.5 * (pose == "petted"), 0.0, 1.0)
        low = clamp(-2.0 * pleasure, 0.0, 1.0) * clamp(0.6 - 1.5 * dominance, 0.0, 1.0)
        cross = clamp(-2.0 * pleasure, 0.0, 1.0) * clamp(2.0 * dominance, 0.0, 1.0)
        tail = clamp(0.15 + 0.6 * pleasure + 0.5 * arousal + 0.9 * dominance + 0.4 * cross - 0.6 * low, -1.0, 1.0)
        wag = clamp(0.14 + glad * (0.75 + 0.5 * arousal) + 0.5 * min(0.0, pleasure), 0.0, 1.0) * (1.0 - 0.6 * effort)
        ears = clamp(1.1 * arousal * (1.0 - low) + 0.9 * dominance + 0.25 * watches - 0.9 * low, -1.0, 1.0)
        pant = clamp(max(1.4 * self._puffed, glad * (0.8 + arousal)) - low, 0.0, 1.0)
        pant = 0.0 if pant < 0.25 or carries or pose in ("sniff", "dig", "act") else 0.5 + 0.5 * pant
        worry = max(low, felt.get("browInnerUp", 0.0))
        if pose == "hurt":
            tail, wag, ears, pant, worry = -0.3, 0.35 * clamp(0.6 + pleasure, 0.0, 1.0), -0.7, 0.0, max(worry, 0.8)
        tilt = self._tilt * (watches and effort < 0.05 and pleasure > -0.2)
        jaw = 0.75 if carries else 0.62 * pant
        self._goal = [tail, wag, ears, jaw, pant, worry, cross, tilt, 0.25 * max(0.0, -arousal)]
        self._wag_hz = self._zest * (1.0 if pose == "hurt" else 2.3 + 1.8 * arousal + 0.7 * glad)

    def step(self, seconds: float) -> dict[str, float]:
        share = min(1.0, seconds / _LAG_S)
        self._shown = [now + (goal - now) * share for now, goal in zip(self._shown, self._goal, strict=True)]
        tail, wag, ears, jaw, pant, worry, cross, tilt, drowsy = self._shown
        self._wag += math.tau * self._wag_hz * seconds
        self._pant += math.tau * _PANT_HZ * seconds
        self._since_blink_s += seconds
        if self._since_blink_s > self._blink_gap_s:
            self._since_blink_s, self._blink_gap_s = 0.0, self._chance.uniform(2.0, 5.5)
        if (blink := self._since_blink_s / _BLINK_S) < 1.0:
            drowsy = max(drowsy, min(1.0, blink / 0.25, (1.0 - blink) / 0.55))
        root, tip, breath = wag * math.sin(self._wag), wag * math.sin(self._wag - _TIP_LAG), math.sin(self._pant)
        return {
            "tailUp" if tail > 0 else "tailDown": abs(tail),
            "tailLeft" if root > 0 else "tailRight": abs(root),
            "tailTipLeft" if tip > 0 else "tailTipRight": abs(tip),
            "earsUp" if ears > 0 else "earsBack": abs(ears),
            "headTiltLeft" if tilt > 0 else "headTiltRight": abs(tilt),
            "jawOpen": jaw + 0.04 * pant * breath,
            "tongueOut": pant * (0.93 + 0.07 * breath),
            "browInnerUp": worry,
            "browDownLeft": cross,
            "eyeBlinkLeft": drowsy,
        }
