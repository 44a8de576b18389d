"""The settings of every scene that is a story."""

from dataclasses import dataclass

from ...base.settings import setting
from ..settings import PERSONALITY, SCENE, SceneSettings, added_trait

STORY = "Story"


@dataclass(frozen=True, kw_only=True)
class StorySettings(SceneSettings):
    duration_s: float = setting(
        900.0, "Longest", "Seconds after which the scene ends, if its story has not", group=SCENE, within=(0.1, 86_400)
    )
    subtitles: bool = setting(True, "Subtitles", "Show the participant what is said", group=STORY)
    remembers: bool = setting(
        False,
        "Remember",
        "The characters begin with the liking that they had after their last run with this participant",
        group=STORY,
        live=False,
    )
    bml: str = setting("", "BML", "A file of BML blocks, which are performed from the start", group=STORY, live=False)
    tuned: str = setting(
        "",
        "Character",
        "Whose traits these are added to. Empty is everyone",
        group=PERSONALITY,
        is_name=True,
        live=False,
    )
    openness: float = added_trait("Openness")
    conscientiousness: float = added_trait("Conscientiousness")
    extraversion: float = added_trait("Extraversion")
    agreeableness: float = added_trait("Agreeableness")
    neuroticism: float = added_trait("Neuroticism")


@dataclass(frozen=True, kw_only=True)
class OwnStorySettings(StorySettings):
    story: str = setting("", "Story", "Your story's TOML file. Empty is the manual's example", group=STORY, live=False)
