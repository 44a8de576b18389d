"""A face from the active emotions, over a fainter one from the mood."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..base.face_shapes import CENTRAL
from ..base.geometry import smoothstep
from ..emotion_model.emotions import Emotion, EmotionTable
from ..emotion_model.mood import Mood

_MOOD_SHARE = 0.8
_LAG_S = 0.18


_EXPRESSIONS = tomllib.loads(Path(__file__).with_name("expressions.toml").read_text(encoding="utf-8"))
_LISTED = {emotion: name for name, entry in _EXPRESSIONS.items() for emotion in entry["emotions"]}


def _nearest_expression(pad: Iterable[float]) -> str:
    return min(_EXPRESSIONS, key=lambda name: math.dist(_EXPRESSIONS[name]["pad"], pad))


def expression(mood: Mood, emotions: Iterable[Emotion], table: EmotionTable) -> dict[str, float]:
    """ARKit weights, with both sides spelled out."""
    strengths = {_nearest_expression(mood): min(1.0, _MOOD_SHARE * mood.strength * min(1.0, 4 * abs(mood.pleasure)))}
    for emotion in emotions:
        name = _LISTED.get(emotion.name) or _nearest_expression(table.kinds[emotion.name].pad)
        strengths[name] = max(strengths.get(name, 0.0), min(1.0, 1.3 * emotion.intensity))
    # The strongest expression leads: an even mix of a smile and a frown reads as neither.
    strongest = max(strengths.values())
    # A mild feeling is shown more than in proportion, or it would be lost at a few metres.
    levels = {"shapes": 1.0 - (1.0 - strongest) ** 2, "when_strong": smoothstep((strongest - 0.5) / 0.25)}
    shares = {name: strength**4 for name, strength in strengths.items() if strength > 0.01}
    shapes = {"eyeBlink": 0.3 * max(0.0, -mood.arousal)}
    for name, share in shares.items():
        for group, level in levels.items():
            for shape, weight in _EXPRESSIONS[name].get(group, {}).items():
                shapes[shape] = shapes.get(shape, 0.0) + weight * level * share / sum(shares.values())
    return both_sides(shapes)


def named_expression(name: str, amount: float) -> dict[str, float]:
    entry, strong = _EXPRESSIONS[name], smoothstep((amount - 0.6) / 0.4)
    shapes = {shape: weight * strong for shape, weight in entry.get("when_strong", {}).items()}
    return both_sides(shapes | {shape: weight * amount for shape, weight in entry["shapes"].items()})


def expression_names() -> list[str]:
    return list(_EXPRESSIONS)


def both_sides(shapes: Mapping[str, float]) -> dict[str, float]:
    return {
        shape + side: min(1.0, weight)
        for shape, weight in shapes.items()
        if weight > 0.02
        for side in (("",) if shape in CENTRAL or shape.endswith(("Left", "Right")) else ("Left", "Right"))
    }


class FaceController:
    """Eases towards an expression, and lays blinks and speech over it."""

    def __init__(self) -> None:
        self.goal: dict[str, float] = {}
        self.over: dict[str, float] = {}
        """Shapes that are shown on top of the goal's, as in surprise."""
        self.masked = 0.0
        """How much of the goal gives way to those."""
        self._shown: dict[str, float] = {}

    def step(self, seconds: float, blink: float, mouth_opening: float) -> dict[str, float]:
        keep = math.exp(-seconds / _LAG_S)
        goal = (
            {shape: weight * (1.0 - self.masked) for shape, weight in self.goal.items()} if self.masked else self.goal
        )
        goal = goal | self.over if self.over else goal
        shown = {shape: weight * keep for shape, weight in self._shown.items() if weight > 0.005 or shape in goal}
        for shape, weight in goal.items():
            shown[shape] = shown.get(shape, 0.0) + weight * (1.0 - keep)
        self._shown = shown
        face = dict(shown)
        if blink:
            for side in ("Left", "Right"):
                face["eyeBlink" + side] = max(face.get("eyeBlink" + side, 0.0), blink)
                if "eyeWide" + side in face:
                    face["eyeWide" + side] *= 1.0 - blink
        if mouth_opening:
            face["jawOpen"] = max(face.get("jawOpen", 0.0), 0.3 * mouth_opening)
            face["mouthFunnel"] = 0.12 * mouth_opening
        return face
