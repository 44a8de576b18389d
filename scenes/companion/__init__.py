"""A participant comes to know a dog, and loses it."""

from ...behaviour import performer
from ...clips.dogs.contexts import DOG_CONTEXTS
from ...scenery.companion.places import PLACES, THINGS
from ..definition import SceneDefinition
from . import participants
from .findings import findings
from .layout import layout
from .script import NEXT_PART, CompanionScript
from .settings import CompanionSettings

SCENE = SceneDefinition(
    name="companion",
    title="Companion dog",
    description="The participant chooses a dog, plays with it and loses it. It is made to cause joy, and then sadness",
    settings=CompanionSettings,
    layout=layout,
    script=CompanionScript,
    participants={"playful": participants.playful, "passive": participants.passive, "erratic": participants.erratic},
    emotions=("joy", "hope", "love", "pride", "gratification", "gratitude", "disappointment", "distress", "pity"),
    contexts=(*DOG_CONTEXTS, *performer.CONTEXTS),
    assets=(*PLACES.values(), THINGS),
    findings=findings,
    commands=(NEXT_PART,),
)
