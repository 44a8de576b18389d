"""The companion scene's settings."""

from dataclasses import dataclass

from ...base.settings import setting
from ...dogs.kennel import DOGS
from ..settings import SceneSettings, added_trait

COMPANION = "Companion"
TUTORIAL, SHOP, PARK, ROADSIDE, VET, CALM = CHAPTERS = "tutorial", "shop", "park", "roadside", "vet", "calm"
TOYS_LEVEL, TOUCH_LEVEL = 1, 2


def _added(label: str) -> float:
    return setting(0.0, label, "Added to the dog's own", group=COMPANION, within=(-1.5, 1.5), live=False)


@dataclass(frozen=True, kw_only=True)
class CompanionSettings(SceneSettings):
    duration_s: float = SceneSettings.with_default("duration_s", 900.0)
    level: int = setting(
        TOUCH_LEVEL,
        "Interaction",
        "0: throwing a ball. 1 adds choosing the dog, teleporting and toys. 2 adds gestures, stroking and the grove",
        group=COMPANION,
        within=(0, TOUCH_LEVEL),
        live=False,
    )
    start_at: str = setting(
        TUTORIAL, "Start at", "The part of the story that comes first", group=COMPANION, choices=CHAPTERS, live=False
    )
    dog: str = setting(
        "retriever",
        "Dog",
        "The one that is given to a participant who does not choose. One of your own takes the retriever's place",
        group=COMPANION,
        choices=DOGS,
        live=False,
        cast=True,
    )
    play_s: float = setting(
        180.0, "Play", "Seconds in the park until the dog runs off", group=COMPANION, within=(20, 600), live=False
    )
    calming_end: bool = setting(
        True,
        "Calming end",
        "After the vet, show the dogs alive and well. Turn it off if ratings are to come first",
        group=COMPANION,
    )
    curiosity: float = _added("Curiosity")
    playfulness: float = _added("Playfulness")
    obedience: float = _added("Obedience")
    bond: float = _added("Bond")
    openness: float = added_trait("Openness")
    conscientiousness: float = added_trait("Conscientiousness")
    extraversion: float = added_trait("Extraversion")
    agreeableness: float = added_trait("Agreeableness")
    neuroticism: float = added_trait("Neuroticism")
