"""Physical Focus: whether a character is turned in on itself, out to the world, or between."""

from collections.abc import Iterable

from ..base.geometry import mix
from ..emotion_model.emotions import Emotion, EmotionTable
from ..emotion_model.mood import Mood

BODY, TRANSITIONAL, COMMUNICATIVE = MODES = "body_focus", "transitional_focus", "communicative_focus"
_INWARD = dict.fromkeys(("distress", "remorse", "shame", "fears_confirmed", "disappointment"), 1.0)
_INWARD |= {"fear": 0.6, "pity": 0.5}
_OUTWARD = {"hope", "anger", "hate", "reproach", "joy", "relief", "satisfaction", "gratitude", "gratification"}
_EDGES = {BODY: (-0.05, 0.12), TRANSITIONAL: (-0.05, 0.3), COMMUNICATIVE: (0.1, 0.3)}
"""In each mode: under the first it is communicative, and over the second in body focus."""
LEAST_S = 4.0
_LEADS_FROM, _MOST_LEAD = 0.25, 0.9
_LEAP, _LEAST_AFTER_A_LEAP_S = 0.5, 1.5


def withdrawal(emotions: Iterable[Emotion]) -> float:
    """The strongest emotion that turns inward, less the strongest that turns outward."""
    inward = outward = 0.0
    for name, intensity, _ in emotions:
        inward = max(inward, intensity * _INWARD.get(name, 0.0))
        outward = max(outward, intensity * (name in _OUTWARD))
    return inward - outward


def leading(mode: str, emotions: Iterable[Emotion]) -> Emotion | None:
    """The strongest of those that hold a character in that mode. It shows in the body before the mood has moved."""
    own = _OUTWARD if mode == COMMUNICATIVE else _INWARD if mode in MODES else ()
    return next((one for one in emotions if one.name in own and one.intensity >= _LEADS_FROM), None)


def bearing(mood: Mood, emotion: Emotion | None, table: EmotionTable) -> Mood:
    """The mood, drawn towards the leading emotion."""
    if emotion is None:
        return mood
    return Mood(*mix(mood, table.kinds[emotion.name].pad, min(_MOST_LEAD, 0.3 + emotion.intensity)))


class Focus:
    """It is sticky: a mode lasts a while, and is left only well past where it was entered."""

    def __init__(self) -> None:
        self.mode, self._for_s, self._entered_at = COMMUNICATIVE, LEAST_S, 0.0

    def step(self, emotions: Iterable[Emotion], seconds: float) -> None:
        self._for_s += seconds
        level, (outward, inward) = withdrawal(emotions), _EDGES[self.mode]
        wanted = COMMUNICATIVE if level <= outward or not level else BODY if level > inward else TRANSITIONAL
        least_s = _LEAST_AFTER_A_LEAP_S if abs(level - self._entered_at) > _LEAP else LEAST_S
        if wanted != self.mode and self._for_s >= least_s:
            self.mode, self._for_s, self._entered_at = wanted, 0.0, level
