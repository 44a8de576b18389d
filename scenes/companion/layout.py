"""Who and what is on the stage."""

from functools import partial

from ...base.observation import Head
from ...cast.roster import OUTFITS
from ...emotion_model.personality import Personality
from ...scenery.companion import plan
from ...scenery.companion.places import place, thing
from ..definition import Layout, Place, Role
from .settings import CompanionSettings
from .temperaments import TEMPERAMENTS, given_dog
from .toys import APPEALS
from .words import BY_MOUSE

BUTTERFLIES = tuple(f"butterfly {number}" for number in range(9))
_PLACES = {
    "garden": Place(partial(place, "garden"), observer=Head((-2.6, -1.7, 1.7), (-48.0, -14.0, 0.0))),
    "shop": Place(partial(place, "shop"), observer=Head((2.7, 0.5, 1.6), (78.0, -15.0, 0.0))),
    "park": Place(observer=Head((-9.7, 7.9, 2.1), (-129.0, -27.0, 0.0)), nook=(*plan.GROVE[:2], 3.7)),
    "roadside": Place(origin=plan.ROADSIDE[:2], observer=Head((-2.2, 2.6, 1.3), (-133.0, -13.0, 0.0))),
    "vet": Place(partial(place, "vet"), observer=Head((-1.6, -1.0, 1.7), (-44.0, -11.0, 0.0))),
}


def layout(settings: CompanionSettings, *_: object) -> Layout:
    given = given_dog(settings.dog)
    dogs = (
        Role(
            name,
            settings.dog if name == given else one.member,
            (x, plan.PEN_BACK_Y - 1.0, 180.0),
            OUTFITS[0],
            name.title(),
            one.personality,
            "dog_stand",
            legs=4,
        )
        for (name, one), x in zip(TEMPERAMENTS.items(), plan.PENS_X, strict=True)
    )
    vet = Role("vet", "vet", (*plan.VET_DOOR, 180.0), OUTFITS[0], "the vet", Personality(0.2, 0.6, -0.2, 0.8, 0.1))
    props = {name: name for name in APPEALS} | {f"{name} gate": "pen_gate" for name in TEMPERAMENTS}
    props |= {name: f"butterfly_{number % 3}" for number, name in enumerate(BUTTERFLIES)}
    return Layout(
        (*dogs, vet),
        (0.0, 0.0, 0.0),
        plan.PARK_RADIUS_M,
        partial(place, "park"),
        props=props,
        places=_PLACES,
        prop_model=thing,
        by_mouse=BY_MOUSE,
        pitch_deg=-20.0,
    )
