"""The public functions that run scenes and work on recordings. Only `video`, `bake` and `demo` need Blender."""

import math
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from ..base.blender import require_bpy
from ..base.errors import InputError
from ..base.names import first_free
from ..base.numbers import checked_number
from ..base.progress import show_progress
from ..scenes.registry import all_scenes
from ..sensors.trace import MAX_SECONDS
from ..session import files
from ..session.earlier import earlier_runs
from ..session.headless import run_headless
from ..session.recorded_talk import RecordedTalk
from ..session.recording import Recording
from ..session.replay import differences
from ..session.setup import Setup, new_setup
from ..session.tags import Tags
from ..study.player import update_player
from ..study.report import write_report

_Path = str | os.PathLike[str]
_DEMO_SECONDS = 25


def list_scenes() -> list[dict[str, Any]]:
    """Each scene's name, its settings with their defaults, and its scripted participants."""
    return [
        {
            "name": scene.name,
            "description": scene.description,
            "settings": scene.settings().as_dict(),
            "scripts": list(scene.participants),
        }
        for scene in all_scenes().values()
    ]


def run(
    scene: str,
    out: _Path,
    *,
    input: _Path | None = None,
    script: str | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    seconds: float | None = None,
    participant: str = "",
    library: _Path | None = None,
    sound: _Path | None = None,
    keep_sound: bool = False,
) -> dict[str, Any]:
    """Runs a scene with no window, on a trace or a scripted participant, into the folder `out`. Returns the summary.

    `sound` is a recorded talk in the microphone's place. `keep_sound` says that its speaker has agreed to a copy.
    """
    if keep_sound and sound is None:
        raise InputError("There is no sound to keep. Name its file with --sound.")
    changes = {**(settings or {}), **({} if seconds is None else {"duration_s": seconds})}
    earlier = earlier_runs(Path(out).resolve().parent, str(participant), simulated=input is None)
    run_headless(
        surveyed(new_setup(scene, changes, seed, None if library is None else Path(library), earlier)),
        Path(out),
        None if input is None else Path(input),
        script,
        str(participant),
        None if sound is None else RecordedTalk(Path(sound), agreed=keep_sound),
    )
    return report(out)


def surveyed(setup: Setup) -> Setup:
    """With what stands in the user's own set, if the scene must know that. Only then does it need Blender."""
    if not setup.needs_footprints:
        return setup
    require_bpy()
    from ..stage.footprints import with_footprints

    return with_footprints(setup)


def replay(folder: _Path) -> list[str]:
    """Runs a recording's input again. Returns what differs, which is nothing if it replays exactly."""
    return differences(Recording(Path(folder)))


def report(folder: _Path) -> dict[str, Any]:
    """Writes `summary.json` and `report.html`, of an interrupted run too. Returns the summary."""
    return write_report(Recording(Path(folder)))


def video(
    folder: _Path,
    *,
    camera: str = "participant",
    overlay: bool = True,
    height: int = 540,
    out: _Path | None = None,
    captions: bool = True,
    tag: int | str | None = None,
    before: float | str = 5.0,
    after: float | str = 5.0,
) -> Path:
    """Renders an MP4 from the `participant`'s eyes, an `observer`'s camera, or `both` side by side. Returns its path.

    With the id of a `tag`, it is cut to the seconds `before` and `after` that, and is named after it.
    """
    recording, lines = Recording(Path(folder)), round(checked_number(height, "height", 90, 2160))
    if out is not None and (Path(out).suffix.lower() != ".mp4" or not Path(out).parent.is_dir() or Path(out).is_dir()):
        raise InputError(f"{out}: cannot be the video. Name an .mp4 file in a folder that exists.")
    whole = recording.folder / files.VIDEO
    path, start_s, end_s = Path(out or whole), 0.0, math.inf
    if tag is not None:
        found = Tags(recording.folder).find(tag)
        path, at_s = Path(out or whole.with_stem(f"tag-{found.id}")), min(found.time_s, recording.seconds())
        start_s = max(0.0, at_s - checked_number(before, "before", 0, MAX_SECONDS))
        end_s = at_s + checked_number(after, "after", 0, MAX_SECONDS)
        if path.resolve() == whole.resolve():
            raise InputError(f"{path}: the report takes this for the whole run. Give the cut another name.")
    require_bpy()
    from ..stage.video import Shot, render_video

    render_video(
        recording, Shot(camera, overlay, captions, lines, start_s, end_s), path, partial(show_progress, "Frames")
    )
    update_player(recording)
    return path


def bake(folder: _Path) -> Any:
    """Adds the run to the open Blender file as a scene of keyframes and NLA strips. Returns the scene."""
    recording = Recording(Path(folder))
    require_bpy()
    from ..stage.bake import bake as bake_recording

    return bake_recording(recording)


def demo(out: _Path | None = None) -> Path:
    """A scripted visit to the proxemics scene, with its report and video. Returns the folder."""
    require_bpy()
    folder = Path(out if out is not None else first_free("affect-stage-demo", lambda name: Path(name).exists(), "-"))
    from ..stage.assets import build_assets

    build_assets()
    run("proxemics", folder, script="demo", seconds=_DEMO_SECONDS, participant="demo")
    video(folder)
    return folder
