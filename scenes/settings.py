"""The settings that every scene has."""

from dataclasses import dataclass
from typing import Any

from ..base.settings import setting
from ..cast.roster import OUTFITS, ROSTER
from ..emotion_model.personality import TRAITS, Personality, as_personality
from ..emotion_model.settings import ModelSettings

SCENE = "Scene"
PERSONALITY = "Personality"
OWN_BODY = "Own body"
NOBODY = "none"


def _trait(default: float, label: str, help: str) -> float:
    return setting(default, label, help, group=PERSONALITY, within=(-1, 1))


def added_trait(label: str) -> float:
    """For a scene whose characters have personalities of their own."""
    return _trait(0.0, label, "Added to the character's own")


@dataclass(frozen=True, kw_only=True)
class SceneSettings(ModelSettings):
    duration_s: float = setting(120.0, "Duration", "Seconds until the scene ends", group=SCENE, within=(0.1, 86_400))
    set_file: str = setting(
        "", "Own set", "A .blend file whose objects take the place of the built-in set", group=SCENE, live=False
    )
    clip_choice: str = setting(
        "nearest",
        "Clips",
        "Nearest: the one clip nearest the mood plays. Blend: the three nearest play together, weighted by distance",
        group=SCENE,
        choices=("nearest", "blend"),
    )
    own_body: str = setting(
        "young_woman",
        "Body",
        "The avatar that the participant sees on looking down, scaled to them",
        group=OWN_BODY,
        choices=(NOBODY, *ROSTER),
        live=False,
        cast=True,
    )
    own_outfit: str = setting(
        OUTFITS[0], "Outfit", "What the participant's avatar wears", group=OWN_BODY, choices=OUTFITS, live=False
    )
    mirror: bool = setting(
        False,
        "Mirror first",
        "Begin a live run before a mirror. The participant's trigger then starts the scene",
        group=OWN_BODY,
        live=False,
    )
    openness: float = _trait(0.1, "Openness", "From conventional to curious")
    conscientiousness: float = _trait(0.3, "Conscientiousness", "From careless to orderly")
    extraversion: float = _trait(0.1, "Extraversion", "From reserved to outgoing")
    agreeableness: float = _trait(0.2, "Agreeableness", "From harsh to kind")
    neuroticism: float = _trait(-0.3, "Neuroticism", "From calm to easily upset")

    @property
    def personality(self) -> Personality:
        return Personality(*(getattr(self, trait) for trait in TRAITS))

    @property
    def signals(self) -> tuple[str, ...]:
        """Those that the script reads from `Observation.signals`. They must not change in mid-run."""
        return ()

    @classmethod
    def implied_by(cls, name: str, value: Any) -> dict[str, Any]:
        return dict(zip(TRAITS, as_personality(value), strict=True)) if name == "personality" else {}
