"""Imports files and folders into a library. A file that fails does not stop the rest."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import bpy

from ...base.errors import InputError
from ...base.progress import show_progress
from ...clips.dogs.own.capture import capture_dog
from ...clips.dogs.own.frame import standing
from ...clips.dogs.own.mapping import check_dog_map, from_humanoid_map, guess_dog_map, is_dog_map
from ...clips.dogs.take import DogTake
from ...clips.library import Library, clip_name, motion_id
from ...clips.retarget.bvh import read_bvh
from ...clips.retarget.capture import capture
from ...clips.retarget.mapping import check_map, guess_map
from ...clips.retarget.motion import Motion, Rig
from ...clips.take import Take
from .character import add_character, meshes_of
from .files import SUFFIXES, opened
from .materials import missing_pictures
from .sampling import channels_for, describe, moves, sample
from .vrm import expression_binds

MAX_FILES = 10_000


class Contents(NamedTuple):
    takes: dict[str, Take | DogTake]
    signature: str
    """Of its skeleton."""
    member: str = ""
    """The cast member that it became, if any."""
    warning: str = ""


def import_files(paths: Iterable[Path], library: Library, *, characters: bool) -> list[dict[str, Any]]:
    """A file with a character and no motion adds the character. With `characters`, so does one that has motion."""
    files = list(dict.fromkeys(file for path in paths for file in _files_in(path)))
    if len(files) > MAX_FILES:
        raise InputError(f"{len(files)} files are over the limit of {MAX_FILES}. Import a smaller folder.")
    results, claimed = [], set[str]()
    for number, path in enumerate(files, 1):
        result: dict[str, Any] = {"file": str(path), "clips": []}
        try:
            takes, signature, member, warning = read_file(path, library, characters=characters)
            for wanted, take in takes.items():
                name = _name_for(clip_name(wanted), path, take, library, claimed)
                entry = library.add(name, take, str(path.resolve()), signature)
                claimed.add(entry.name.casefold())
                result["clips"].append({"name": entry.name, "seconds": round(entry.seconds, 4)})
            if member:
                result["character"] = member
            if warning:
                result["warning"] = warning
            if not takes:
                result["note"] = f"{path}: no motion, so only its character was added, as '{member}'."
        except InputError as error:
            result["error"] = str(error)
        results.append(result)
        if len(files) > 1:
            show_progress("Files", number, len(files))
    return results


def read_file(path: Path, library: Library | None, *, characters: bool = False) -> Contents:
    if not path.is_file():
        raise InputError(f"{path}: not there, or a folder with no {', '.join(SUFFIXES)} file. Check the path.")
    if path.suffix.casefold() not in SUFFIXES:
        raise InputError(f"{path}: not a kind of file that holds motion. Give {', '.join(SUFFIXES)}.")
    no_motion = InputError(f"{path}: the file has a skeleton but no motion. Export it with its animation.")
    if path.suffix.casefold() == ".bvh":
        motion = read_bvh(path)
        bones = bone_map(motion.rig, library)
        if not moves(motion):
            raise no_motion
        return Contents({path.stem: captured(motion, bones, motion.rig)}, motion.rig.signature)
    with opened(path) as (scene, actions):
        armatures = [shown for shown in scene.objects if shown.type == "ARMATURE" and shown.data.bones]
        if not armatures:
            raise InputError(f"{path}: the file has no skeleton. Export it with its armature.")
        scene.view_layers[0].update()
        armature = max(armatures, key=lambda shown: len(shown.data.bones))
        meshes = meshes_of(armature, scene)
        rig = describe(armature, str(path), meshes)
        bones = bone_map(rig, library)
        own = [action for action in actions if channels_for(action, armature).bones_moved]
        motions = sample(armature, rig, own, scene.render.fps / scene.render.fps_base, bones.values())
        if not any(map(moves, motions)):
            own, motions = [], []
        member = warning = ""
        if library and meshes and (characters or not own):
            member = add_character(library, path.stem, armature, meshes, rig, bones, expression_binds(path)).name
            if lost := missing_pictures(meshes):
                warning = f"{path}: {lost} Export it with its textures embedded, and import it again."
        elif not own:
            raise no_motion
        names = [path.stem] if len(own) == 1 else [f"{path.stem}_{_short(action, armature)}" for action in own]
    takes: dict[str, Take | DogTake] = {}
    for name, motion in zip(names, motions, strict=True):
        takes[f"{name}_{len(takes)}" if name in takes else name] = captured(motion, bones, rig)
    return Contents(takes, rig.signature, member, warning)


def bone_map(rig: Rig, library: Library | None) -> dict[str, str]:
    """The library's for this skeleton, which the user may have corrected. A new one is kept even if it fails."""
    known = library.bone_maps().get(rig.signature) if library else None
    # Before there were dogs, an animal's skeleton was kept with a humanoid's map.
    if known is None or (known["legs"] == 2 and known["family"] != "hand" and guess_dog_map(rig)):
        known = {"source": str(Path(rig.source).resolve()), **_guessed(rig), "bones": list(rig.bones)}
        if library:
            library.keep_bone_map(rig.signature, known)
    (check_map if known["legs"] == 2 else check_dog_map)(rig, known["map"])
    return dict(known["map"])


def captured(motion: Motion, bones: Mapping[str, str], rig: Rig) -> Take | DogTake:
    """`rig` is the whole of the one that `motion` has some bones of."""
    return capture_dog(motion, bones, standing(rig, bones)) if is_dog_map(bones) else capture(motion, bones)


def _guessed(rig: Rig) -> dict[str, Any]:
    family, bones = guess_map(rig)
    if by_shape := guess_dog_map(rig):
        return {"family": "its structure", "map": by_shape, "legs": 4}
    by_names = from_humanoid_map(rig, bones)
    return {"family": family, "map": by_names or bones, "legs": 4 if by_names else 2}


def _short(action: bpy.types.Action, armature: bpy.types.Object) -> str:
    """Without what importers add to a take's name, which differs between Blenders."""
    words = [word for word in action.name.split("|") if word != armature.name and "Layer" not in word]
    return str(words[-1] if words else action.name).removesuffix(f"_{armature.name}")


def _files_in(path: Path) -> Iterator[Path]:
    inside = sorted(path.rglob("*")) if path.is_dir() else []
    found = [
        file
        for file in inside
        if file.suffix.casefold() in SUFFIXES and not file.name.startswith(".") and file.is_file()
    ]
    yield from found or [path]


def _name_for(wanted: str, path: Path, take: Take | DogTake, library: Library, claimed: set[str]) -> str:
    """The clip that this is a new version of, whose old motion is kept in `removed`; or else a name of its own."""
    numbered = library.names(re.escape(wanted) + r"(_\d+)?")
    namesakes = [library.entry(name) for name in numbered if name.casefold() not in claimed]
    same = (entry for entry in namesakes if entry.source == str(path.resolve()))
    moved = (
        entry
        for entry in namesakes
        if re.split(r"[\\/]", entry.source)[-1].casefold() == path.name.casefold()
        and (entry.motion_id == motion_id(take) or not Path(entry.source).exists())
    )
    if (earlier := next(same, None) or next(moved, None)) is None:
        return library.free_name(wanted)
    if earlier.motion_id != motion_id(take):
        library.back_up(earlier.name)
    return earlier.name
