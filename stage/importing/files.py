"""Opens an FBX, glTF or VRM file with Blender's importers, in a scene that is thrown away afterwards."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import bpy

from ...base.errors import InputError
from ...clips.take import FPS
from ..ownership import scratch_scene

SUFFIXES = (".fbx", ".glb", ".gltf", ".vrm", ".bvh")
MAX_BYTES = 1_000_000_000
_AGAIN = "Download or export it again."


@contextmanager
def opened(path: Path) -> Iterator[tuple[bpy.types.Scene, list[bpy.types.Action]]]:
    """The scene that holds the file's objects, and the file's actions."""
    importer, options = _importer(path)
    before = set(bpy.data.actions)
    with scratch_scene(in_window=True) as scene:
        scene.render.fps = FPS
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                done = importer(filepath=str(path.resolve()), **options)
        except AttributeError:
            raise InputError(f"{path}: Blender's importer for it is switched off. Enable it in Preferences.") from None
        except RuntimeError as error:
            raise _unreadable(path, str(error)) from None
        if "FINISHED" not in done:
            raise _unreadable(path, "")
        yield scene, [action for action in bpy.data.actions if action not in before]


def _importer(path: Path) -> tuple[Any, dict[str, Any]]:
    size = path.stat().st_size
    if size > MAX_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_BYTES // 1_000_000} MB. Export less of it.")
    with path.open("rb") as file:
        start = file.read(2048)
    if not start:
        raise InputError(f"{path}: the file is empty. {_AGAIN}")
    if path.suffix.casefold() != ".fbx":
        if start.startswith(b"glTF") and size < int.from_bytes(start[8:12], "little"):
            raise InputError(f"{path}: the file is cut off. {_AGAIN}")
        return bpy.ops.import_scene.gltf, {"bone_heuristic": "TEMPERANCE"}
    if start.startswith(b"Kaydara FBX Binary"):
        return bpy.ops.import_scene.fbx, {"use_image_search": False}
    if b"FBX" not in start:
        raise InputError(f"{path}: not an FBX file. {_AGAIN}")
    if bpy.app.version < (4, 5):
        raise InputError(
            f"{path}: an ASCII FBX, which this Blender cannot read. Export it as binary, or use Blender 4.5."
        )
    return bpy.ops.wm.fbx_import, {}


def _unreadable(path: Path, complaint: str) -> InputError:
    lines = [line for line in complaint.splitlines() if line.strip() and not line.startswith("Location")]
    said = (
        f" (Blender says: {lines[-1].removeprefix('Error: ').replace(str(path.resolve()), path.name)[:160]})"
        if lines
        else ""
    )
    return InputError(f"{path}: cut off or damaged, or a file beside it is missing{said}. {_AGAIN}")
