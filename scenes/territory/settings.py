"""The territory scene's settings and variants."""

from dataclasses import dataclass
from typing import Any

from ...base.settings import setting
from ...base.tables import plain_name
from ...cast.roster import OUTFITS, ROSTER
from ...emotion_model.mood import Mood
from ..settings import SCENE, SceneSettings

_APPROACH, _MOODS, _FLINCHES, _BACKING_OFF = "Approach", "Starting moods", "Flinches", "Backing off"
_IMPLIED = "count", "speed_m_s", "stop_distance_m", "start_pleasure", "start_arousal", "start_dominance"
VARIANTS = {
    "hostile": dict(zip(_IMPLIED, (1, 1.3, 0.9, -0.3, 0.3, 0.3), strict=True)),
    "relaxed": dict(zip(_IMPLIED, (1, 0.8, 0.9, 0.3, -0.3, 0.3), strict=True)),
    "surrounded": dict(zip(_IMPLIED, (5, 1.3, 1.0, -0.3, 0.3, 0.3), strict=True)),
}


def _axis(default: float, label: str, whose: str) -> float:
    return setting(default, label, f"Of {whose} at the start", group=_MOODS, within=(-1, 1))


@dataclass(frozen=True, kw_only=True)
class TerritorySettings(SceneSettings):
    variant: str = setting(
        "hostile",
        "Variant",
        "One hostile avatar, one relaxed, or several hostile from all sides. It sets number, speed, distance and mood",
        group=SCENE,
        choices=VARIANTS,
        live=False,
    )
    duration_s: float = setting(50.0, "Duration", "Seconds until the scene ends", group=SCENE, within=(0.1, 86_400))
    avatar: str = setting(
        "man",
        "Avatar",
        "Who comes first. Any others are the rest of the cast",
        group=SCENE,
        choices=ROSTER,
        live=False,
        cast=True,
    )
    outfit: str = setting(
        OUTFITS[0], "Outfit", "What the built-in avatars wear", group=SCENE, choices=OUTFITS, live=False
    )
    target: str = setting(
        "participant",
        "Target",
        "Whose space is invaded: the participant's, or that of an avatar whom the participant watches",
        group=SCENE,
        choices=("participant", "avatar"),
        live=False,
    )
    count: int = setting(1, "Number", "How many avatars come", group=_APPROACH, within=(1, 8), live=False)
    start_distance_m: float = setting(
        7.0, "Start distance", "Metres from which they come", group=_APPROACH, within=(3, 8), live=False
    )
    wait_s: float = setting(3.0, "Wait", "Seconds until they take notice", group=_APPROACH, within=(0, 3600))
    speed_m_s: float = setting(1.3, "Speed", "How fast they walk", group=_APPROACH, within=(0.3, 2))
    stop_distance_m: float = setting(
        0.9,
        "Stop at",
        "Metres between their middle and the participant's eyes. Many stay further off, to leave each other room",
        group=_APPROACH,
        within=(0.6, 2.5),
    )
    interaction_s: float = setting(
        28.0, "Stay", "Seconds from an avatar's arrival until it leaves", group=_APPROACH, within=(0, 86_400)
    )
    turn_s: float = setting(
        2.5, "Reply", "Seconds that they leave the participant to answer in", group=_APPROACH, within=(0.5, 60)
    )
    start_pleasure: float = _axis(-0.3, "Pleasure", "those who come")
    start_arousal: float = _axis(0.3, "Arousal", "those who come")
    start_dominance: float = _axis(0.3, "Dominance", "those who come")
    deepening: float = setting(
        0.7, "Deepening", "How much of the way to its octant's corner a mood has gone on arrival", group=_MOODS
    )
    target_pleasure: float = _axis(0.2, "Target's pleasure", "a target avatar")
    target_arousal: float = _axis(-0.2, "Target's arousal", "a target avatar")
    target_dominance: float = _axis(-0.2, "Target's dominance", "a target avatar")
    flinch_head_m_s: float = setting(
        0.6, "Head", "The speed that the head must gain within 0.12 s", group=_FLINCHES, within=(0.1, 5)
    )
    flinch_hand_m_s: float = setting(
        1.5, "Hand", "The speed at which a hand must rise to the head", group=_FLINCHES, within=(0.1, 10)
    )

    signal: str = setting(
        "",
        "Signal",
        "The avatars back off while this signal, from an LSL stream or a trace, is past the limit. Empty for never",
        group=_BACKING_OFF,
        live=False,
        is_name=True,
    )
    signal_side: str = setting(
        "above", "When", "Which side of the limit they back off on", group=_BACKING_OFF, choices=("above", "below")
    )
    signal_limit: float = setting(100.0, "Limit", "In the signal's own unit", group=_BACKING_OFF, within=(-1e6, 1e6))
    back_off_m: float = setting(
        1.0, "Back off by", "Metres that they add to their distance", group=_BACKING_OFF, within=(0.5, 3)
    )
    calm_s: float = setting(
        5.0, "Calm for", "Seconds within the limit until they come back", group=_BACKING_OFF, within=(0, 3600)
    )

    @property
    def signals(self) -> tuple[str, ...]:
        return (self.signal,) if self.signal else ()

    @property
    def start_mood(self) -> Mood:
        return Mood(self.start_pleasure, self.start_arousal, self.start_dominance)

    @property
    def target_mood(self) -> Mood:
        return Mood(self.target_pleasure, self.target_arousal, self.target_dominance)

    @classmethod
    def implied_by(cls, name: str, value: Any) -> dict[str, Any]:
        return VARIANTS.get(plain_name(str(value)), {}) if name == "variant" else super().implied_by(name, value)
