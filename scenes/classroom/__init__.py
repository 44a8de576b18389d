"""A teacher in training faces five pupils, whom people elsewhere may play."""

from ...behaviour.puppet import MICRO_POSE
from ...scenery.classroom.room import CLASSROOM
from ...scenery.locations import PROPS
from ..definition import SceneDefinition
from . import participants
from .conduct import CONTEXTS, EMOTIONS
from .findings import findings
from .pupils import PUPILS, layout
from .script import ClassroomScript
from .settings import ClassroomSettings

_BEHAVIOURS = {
    "laugh": "desk_laugh",
    "raise_hand": "desk_raise_hand",
    "nod": "nod",
    "shake_head": "shake_head",
    "shrug": "desk_shrug",
    "yawn": "desk_yawn",
    "slap_desk": "desk_slap",
}

SCENE = SceneDefinition(
    name="classroom",
    title="Classroom",
    description="A teacher faces five pupils, who go by their own moods unless a puppeteer plays them",
    settings=ClassroomSettings,
    layout=layout,
    script=ClassroomScript,
    participants={"attentive": participants.attentive, "lecturer": participants.lecturer},
    emotions=EMOTIONS,
    contexts=(*CONTEXTS, *_BEHAVIOURS.values(), MICRO_POSE),
    assets=(CLASSROOM, PROPS),
    findings=findings,
    behaviours=_BEHAVIOURS,
    optional_contexts=tuple(f"{MICRO_POSE}_{name}" for name in PUPILS),
)
