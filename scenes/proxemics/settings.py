"""The proxemics scene's settings and profiles."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ...base.errors import InputError
from ...base.settings import setting
from ...base.tables import plain_name
from ...behaviour.zones import HALLS_EDGES_M, ZONES, Zones
from ...cast.roster import OUTFITS, ROSTER
from ..settings import SCENE, SceneSettings

_ZONES, _REACTIONS = "Zones", "Reactions"
_EDGES = tuple(f"{zone}_m" for zone in ZONES[:-1])

# The stranger's zones are Hall's, and the preferred distances are the means of Sorokowska et al. (2017).
# The other zones and the warmth are this project's choice.
PROFILES = {
    name: dict(zip((*_EDGES, "preferred_m", "warmth"), values, strict=True))
    for name, values in {
        "stranger": (*HALLS_EDGES_M, 1.35, 0.3),
        "acquaintance": (0.38, 1.05, 3.2, 7.62, 0.92, 0.45),
        "close_friend": (0.28, 0.8, 2.6, 7.62, 0.32, 0.65),
    }.items()
}


def _edge(zone: str) -> float:
    return setting(
        PROFILES["stranger"][f"{zone}_m"],
        zone.title(),
        f"Metres from the avatar at which the {zone} zone ends",
        group=_ZONES,
        within=(0.05, 30),
    )


@dataclass(frozen=True, kw_only=True)
class ProxemicsSettings(SceneSettings):
    avatar: str = setting(
        "woman", "Avatar", "Who stands in the square", group=SCENE, choices=ROSTER, live=False, cast=True
    )
    outfit: str = setting(
        OUTFITS[0], "Outfit", "What a built-in avatar wears", group=SCENE, choices=OUTFITS, live=False
    )
    mode: str = setting(
        "visit",
        "Mode",
        "Visit: the participant walks up to the avatar. Approach: the avatar comes until the participant says stop",
        group=SCENE,
        choices=("visit", "approach"),
        live=False,
    )
    start_distance_m: float = setting(
        8.5, "Start distance", "Metres from the avatar at which the participant starts", group=SCENE, within=(0.6, 10.5)
    )
    tasks: bool = setting(True, "Tasks", "Ask for a formal, a friendly and a too close distance", group=SCENE)
    show_score: bool = setting(True, "Show score", "Show the participant the score at the end", group=SCENE)
    rings: bool = setting(False, "Floor rings", "Mark the four zones on the floor", group=SCENE)
    profile: str = setting(
        "stranger",
        "Profile",
        "How well the avatar knows the participant. Choosing one sets the zones, preferred distance and warmth",
        group=_ZONES,
        choices=PROFILES,
    )
    intimate_m: float = _edge("intimate")
    personal_m: float = _edge("personal")
    social_m: float = _edge("social")
    public_m: float = _edge("public")
    preferred_m: float = setting(
        PROFILES["stranger"]["preferred_m"],
        "Preferred",
        "Nearer than this, unease grows until it is full at the intimate zone",
        group=_ZONES,
        within=(0.05, 30),
    )
    front_stretch: float = setting(
        0.0, "Front stretch", "How much further the zones reach ahead: 0 is round, 0.2 a fifth further", group=_ZONES
    )
    warmth: float = setting(
        PROFILES["stranger"]["warmth"],
        "Warmth",
        "How much the avatar enjoys company at a good distance",
        group=_REACTIONS,
    )
    rush_speed_m_s: float = setting(
        1.6, "Rush speed", "An approach faster than this, in m/s, alarms the avatar", group=_REACTIONS, within=(0.1, 10)
    )
    stare_s: float = setting(
        8.0,
        "Stare time",
        "An unbroken look at the face becomes a stare after this long",
        group=_REACTIONS,
        within=(0.5, 600),
    )
    hit_speed_m_s: float = setting(
        0.6,
        "Hit speed",
        "A hand that lands this fast, in m/s, is a hit and not a touch",
        group=_REACTIONS,
        within=(0.1, 10),
    )

    @property
    def zones(self) -> Zones:
        return Zones((self.intimate_m, self.personal_m, self.social_m, self.public_m), self.front_stretch)

    @property
    def ideal_stop_m(self) -> float:
        """Any nearer, and the avatar could not halt in time."""
        return max(self.preferred_m, 0.55)

    def check(self) -> None:
        for inner, outer in pairwise(_EDGES):
            if getattr(self, inner) >= getattr(self, outer):
                raise InputError(
                    f"The zones are out of order: {inner} is {getattr(self, inner):g} and {outer} is "
                    f"{getattr(self, outer):g}. Make {' < '.join(_EDGES)}."
                )

    @classmethod
    def implied_by(cls, name: str, value: Any) -> dict[str, Any]:
        return PROFILES.get(plain_name(str(value)), {}) if name == "profile" else super().implied_by(name, value)
