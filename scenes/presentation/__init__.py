"""A speaker gives a talk to a hall that warms to them or drifts off."""

from ...behaviour.listener import CONTEXTS
from ...coaching.posture.model import POSTURE
from ...scenery.auditorium.hall import HALL
from ...scenery.slides.deck import SAMPLE_DECK
from ..definition import SceneDefinition
from . import participants
from .feelings import EMOTIONS
from .findings import findings
from .layout import layout
from .materials import materials
from .script import PresentationScript
from .settings import PresentationSettings

SCENE = SceneDefinition(
    name="presentation",
    title="Presentation",
    description="A speaker gives a talk to a hall that reacts to their eyes, body and voice",
    settings=PresentationSettings,
    layout=layout,
    script=PresentationScript,
    participants={"good": participants.good, "poor": participants.poor, "uneven": participants.uneven},
    emotions=EMOTIONS,
    contexts=(*CONTEXTS.values(), "whisper_left", "whisper_right", "nod", "shake_head"),
    assets=(HALL, SAMPLE_DECK, POSTURE),
    findings=findings,
    materials=materials,
    commands=("slide", "conclude", "mood", "disturb"),
)
