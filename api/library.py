"""The public functions that work on a clip library."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..base.blender import require_bpy
from ..base.errors import InputError, unknown_name
from ..cast.body import load_body
from ..clips.library import Library, catalogue
from ..clips.repertoire import REFERENCE, take_of
from ..clips.retarget.bvh import read_bvh
from ..clips.retarget.capture import capture
from ..clips.retarget.write_bvh import write_bvh
from ..clips.take import Take
from ..emotion_model.mood import AXES

_Path = str | os.PathLike[str]


def import_clips(files: _Path | Iterable[_Path], library: _Path, *, characters: bool = False) -> list[dict[str, Any]]:
    """Brings FBX, glTF, VRM and BVH files, or folders of them, into `library`, which is made if need be.

    Each file gives `file` and `clips`, and may give a `character`, a `note`, a `warning` or an `error`. A file with a
    character and no motion adds that character to the cast; with `characters`, every file's is added.
    """
    paths = [Path(files)] if isinstance(files, str | os.PathLike) else list(map(Path, files))
    require_bpy()
    from ..stage.importing.batch import import_files

    return import_files(paths, Library(Path(library), create=True), characters=characters)


def export_clip(clip: str, library: _Path | None, out: _Path) -> Path:
    """Writes a library's clip, or a built-in one, on our skeleton as .bvh or .glb."""
    path, opened = Path(out), None if library is None else Library(Path(library))
    if path.suffix.casefold() not in (".bvh", ".glb") or not path.parent.is_dir():
        raise InputError(f"{path}: cannot be written. Name a .bvh or .glb file in a folder that exists.")
    if clip not in (entries := catalogue(opened)):
        raise unknown_name("clip", clip, entries)
    if path.suffix.casefold() == ".bvh":
        write_bvh(take_of(clip, opened), load_body(REFERENCE), path)
    else:
        require_bpy()
        from ..stage.clip_files import write_glb

        write_glb(entries[clip], take_of(clip, opened), path)
    return path


def suggest_label(file: _Path, library: _Path | None = None) -> dict[str, Any]:
    """Proposes a PAD for the motion in a file, or for its longest clip. It learns from `library`'s labels.

    Gives `pad`, `confidence` from 0 to 1, the `reasons` for each axis, and the axes that are `unreliable`.
    """
    from ..clips.suggest.features import features
    from ..clips.suggest.for_library import taught_by

    path, opened = Path(file), None if library is None else Library(Path(library))
    if path.suffix.casefold() == ".bvh":
        take = capture(read_bvh(path))
    else:
        require_bpy()
        from ..stage.importing.batch import read_file

        longest = max(read_file(path, None).takes.values(), key=lambda one: one.seconds)
        if not isinstance(longest, Take):
            raise InputError(
                f"{path}: this is a four-legged rig, and only a person's motion can be judged. Label it yourself."
            )
        take = longest
    found = taught_by(opened).suggest(features(take))
    reasons = dict(zip(AXES, found.reasons, strict=True))
    return {
        "pad": list(found.pad),
        "confidence": found.confidence,
        "reasons": reasons,
        "unreliable": list(found.unreliable),
    }
