"""A person in an old town square, whose mood and body answer how near you come."""

from ...scenery.square import CLEAR_RADIUS_M, SQUARE, square
from ..definition import Layout, Role, SceneDefinition
from . import participants
from .feelings import EMOTIONS
from .findings import findings
from .script import ProxemicsScript
from .settings import ProxemicsSettings

_SENSOR = 0.0, 1.0
"""Behind the avatar, since a Kinect loses whoever comes within a metre of it."""


def _layout(settings: ProxemicsSettings, *_: object) -> Layout:
    role = Role(settings.avatar, settings.avatar, (0.0, 0.0, 180.0), settings.outfit)
    return Layout((role,), (0.0, -settings.start_distance_m, 0.0), CLEAR_RADIUS_M, square, sensor=_SENSOR)


SCENE = SceneDefinition(
    name="proxemics",
    title="Proxemics",
    description="A person in an old town square, whose mood and body answer how near you come",
    settings=ProxemicsSettings,
    layout=_layout,
    script=ProxemicsScript,
    participants={
        "polite": participants.polite,
        "demo": participants.demo,
        "intruder": participants.intruder,
        "attacker": participants.attacker,
        "circler": participants.circler,
    },
    emotions=EMOTIONS,
    contexts=("idle", "greet", "talk", "lean_away", "step_back", "turn_left", "turn_right", "walk", "run"),
    assets=(SQUARE,),
    findings=findings,
)
