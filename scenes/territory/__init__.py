"""Avatars walk into the personal space of a participant who cannot back away."""

from ...scenery.square import SQUARE
from ..definition import SceneDefinition
from . import participants
from .findings import findings
from .layout import layout
from .script import TerritoryScript
from .settings import TerritorySettings

SCENE = SceneDefinition(
    name="territory",
    title="Territory",
    description="Avatars walk into the personal space of a participant who cannot back away",
    settings=TerritorySettings,
    layout=layout,
    script=TerritoryScript,
    participants={
        "calm": participants.calm,
        "flincher": participants.flincher,
        "retreater": participants.retreater,
        "quitter": participants.quitter,
    },
    emotions=(),
    contexts=(
        *("idle", "walk", "turn_left", "turn_right", "step_back"),
        *("greet", "talk", "threaten", "nod", "shake_head", "lean_away"),
    ),
    assets=(SQUARE,),
    findings=findings,
    steers=True,
)
