"""Any clip on any body: built-in or imported, both."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..base.assets import cache_root
from ..base.errors import InputError, unknown_name
from ..base.files import replacing
from ..base.version import version
from ..cast.body import Body, load_body
from ..cast.roster import CastMember
from .builtin import descriptions
from .dogs.builtin import dog_descriptions
from .dogs.player import dog_take
from .dogs.take import DogTake
from .index import ClipInfo
from .library import SHADOWED, Entry, Library
from .performance import perform
from .retarget.capture import capture
from .retarget.motion import Motion, Rig
from .retarget.playable import keyed
from .rotations import Z, about, rotated
from .solve import solve
from .standard import BONES
from .store import SolvedClip, load_clips, read_clips, solve_clip, stored_clips
from .surface import Surface
from .take import FPS, Take

REFERENCE = "man"
"""The cast member whose skeleton clips are exported on."""


def solved_clips(
    member: CastMember, body: Body, index: Sequence[ClipInfo], library: Library | None
) -> dict[str, SolvedClip]:
    names = {clip.name.removesuffix(SHADOWED) for clip in index if not clip.imported}
    built_in = {} if member.imported else load_clips(member.name, names.intersection(stored_clips(member.name)))
    solved = {}
    for clip in index:
        name = clip.name.removesuffix(SHADOWED)
        if clip.imported and library and any(context.startswith("micro_pose") for context in clip.contexts):
            # It was posed on the seat, and stays there.
            solved[clip.name] = keyed(library.take(clip.name), body, None, loop=True, in_place=False)
        elif clip.imported and library:
            solved[clip.name] = keyed(library.take(clip.name), body, member.stride_scale, loop=clip.loop)
        elif clip.imported or name not in descriptions():
            raise InputError(
                f"The clip {clip.name!r} is in no library at hand. Restore the recording's library folder."
            )
        else:
            solved[clip.name] = built_in.get(name) or _solved_once(name, member, body)
    return solved


def any_take_of(entry: Entry, library: Library | None) -> Take | DogTake:
    return take_of(entry.name, library) if entry.legs == 2 else dog_take(replace(entry.info, loop=False), library)


def take_of(name: str, library: Library | None) -> Take:
    known = library.names() if library else []
    if (
        library.entry(name).legs == 4
        if library and name in known
        else name.removesuffix(SHADOWED) in dog_descriptions()
    ):
        raise InputError(f"'{name}' is a dog's clip, and this works only on a person's. Choose another.")
    if library and name in known:
        return library.take(name)
    if (description := descriptions().get(name.removesuffix(SHADOWED))) is None:
        raise unknown_name("clip", name, [*known, *descriptions()])
    body, performance = load_body(REFERENCE), perform(description, round(description.seconds * FPS))
    skeleton = solve(performance, body, Surface(body), 1.0)
    root = performance.channels["root"]
    turned = about(Z, root[:, 2])
    rig = Rig(name, body.bones, tuple(body.parents.tolist()), body.heads.astype(float))
    heads = rotated(turned, skeleton.heads) - root * (1, 1, 0)
    return capture(Motion(rig, description.seconds, turned @ skeleton.turns, heads), {bone: bone for bone in BONES})


def _solved_once(name: str, member: CastMember, body: Body) -> SolvedClip:
    """Fitting a built-in clip to a user's character takes a moment, so the result is cached."""
    description = descriptions()[name]
    digest = hashlib.sha256(f"{version()} {member} {description}".encode() + body.heads.tobytes()).hexdigest()[:20]
    path = cache_root() / "fitted" / f"{name}-{digest}.npz"
    if not path.is_file():
        solved = solve_clip(description, body, Surface(body), member.stride_scale)
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, **solved.packed(name))
    return read_clips(path, [name])[name]
