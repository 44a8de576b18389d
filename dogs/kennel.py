"""Which dogs are built in. The core reads this without building any."""

from ..cast.roster import CastMember
from .breeds import BREEDS, Breed
from .skeleton import Frame

_CROWN = (0.0, 0.035, 0.105)


def _member(breed: Breed) -> CastMember:
    frame = breed.frame
    height_m, eyes_m = breed.on_head(_CROWN)[2] * breed.size, frame.joints["LeftEye"][2]
    return CastMember(breed.name, breed.description, round(height_m, 3), round(eyes_m, 3), "", False, frame.scale, 4)


DOGS = {name: _member(breed) for name, breed in BREEDS.items()}


def likely_frame(member: CastMember) -> Frame:
    """Exact for a built-in dog. The core opens no library, so it takes a user's dog for a retriever of its size."""
    if not member.imported:
        return BREEDS[member.name].frame
    frame = BREEDS["retriever"].frame
    by = member.stride_scale / frame.scale
    joints = {name: (x * by, y * by, z * by) for name, (x, y, z) in frame.joints.items()}
    return Frame(joints, frame.fore_drop_m * by, frame.hind_drop_m * by)
