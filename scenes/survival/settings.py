"""The survival scene's settings."""

from dataclasses import dataclass

from ...base.settings import setting
from ..settings import SCENE, SceneSettings

_DECIDING = "Deciding"


@dataclass(frozen=True, kw_only=True)
class SurvivalSettings(SceneSettings):
    duration_s: float = setting(180.0, "Duration", "Seconds until the scene ends", group=SCENE, within=(0.1, 86_400))
    margin: float = setting(
        0.15, "Margin", "How much stronger another emotion must be to change what the agent does", group=_DECIDING
    )
    least_s: float = setting(
        3.0,
        "Commitment",
        "Seconds after a change in which the margin is three times as wide",
        group=_DECIDING,
        within=(0, 60),
    )
