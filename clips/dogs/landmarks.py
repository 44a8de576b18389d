"""Where a dog's head, mouth and back are in a clip. The core asks in every tick, so each answer is kept."""

from functools import cache

from ...base.geometry import Vec3
from ...cast.roster import CastMember
from ...dogs.kennel import likely_frame
from ...dogs.skeleton import GRIP
from ..index import ClipInfo
from ..library import SHADOWED
from .builtin import dog_descriptions
from .channels import COLUMNS
from .poser import Manner, Poser
from .store import built_in_take

HEAD, MOUTH, BACK, ABSORBED = range(4)
_STEPS = 20


class Landmarks:
    def __init__(self, member: CastMember) -> None:
        self.frame = likely_frame(member)
        self._poser = Poser(self.frame)
        self._known: dict[tuple[str, int], tuple[Vec3, ...]] = {}

    def at(self, clip: ClipInfo, context: str, time_s: float) -> tuple[Vec3, ...]:
        """The core has no imported motion, so the built-in clip that is named as the context stands for it."""
        name = context if clip.imported else clip.name
        key = name, 0 if clip.loop else round(_STEPS * time_s / clip.seconds)
        if key not in self._known:
            name = name.removesuffix(SHADOWED)
            take = built_in_take(name if name in dog_descriptions() else context)
            values = take.rows.mean(axis=0) if clip.loop else take.at(take.seconds * key[1] / _STEPS)
            places = self._poser.pose(values.tolist(), Manner({})).places
            absorbed = float(values[COLUMNS["absorbed"]]), 0.0, 0.0
            self._known[key] = places["Head"], places[GRIP], places["Back"], absorbed
        return self._known[key]


landmarks_of = cache(Landmarks)
