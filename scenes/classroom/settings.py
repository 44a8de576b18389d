"""The classroom scene's settings."""

from dataclasses import dataclass

from ...base.settings import setting
from ..settings import SceneSettings, added_trait

CLASS = "Class"
MOST_MISBEHAVIOUR = 5


@dataclass(frozen=True, kw_only=True)
class ClassroomSettings(SceneSettings):
    duration_s: float = SceneSettings.with_default("duration_s", 300.0)
    misbehaviour: int = setting(
        2,
        "Misbehaviour",
        "At 0 nobody leaves the task. At 5 they often do, and the bold ones defy the teacher",
        group=CLASS,
        within=(0, MOST_MISBEHAVIOUR),
    )
    pupils_speak: bool = setting(
        True,
        "Own lines",
        "A pupil whom nobody plays says a few set lines. Turn it off if a puppeteer's voice would not match",
        group=CLASS,
    )
    near_m: float = setting(
        1.2, "Near", "From the teacher's eyes to a pupil's, over the floor", group=CLASS, within=(0.5, 2.0)
    )
    openness: float = added_trait("Openness")
    conscientiousness: float = added_trait("Conscientiousness")
    extraversion: float = added_trait("Extraversion")
    agreeableness: float = added_trait("Agreeableness")
    neuroticism: float = added_trait("Neuroticism")
