"""The video benchmark: the whole of `video`, against Blender rendering the same frames from keys."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from .. import api
from ..base.blender import require_bpy
from ..session.recording import Recording

_SECONDS, _HEIGHT, _TURNS = 5, 540, 2


def video_and_bare_render(in_turns: Callable[..., tuple[float, float]]) -> tuple[float, float]:
    """Milliseconds a frame. Ours includes building the stage, the sound, the overlay, captions and chapters."""
    require_bpy()
    import bpy

    from ..stage.bake import bake
    from ..stage.encoding import FPS, set_output, smooth_edges
    from ..stage.ownership import scratch_scene

    with tempfile.TemporaryDirectory() as scratch, scratch_scene():
        folder = Path(scratch) / "run"
        api.run("proxemics", folder, script="demo", seconds=_SECONDS, settings={"start_distance_m": 3})
        api.add_tag(folder, 0.5, "A tag", "with a comment that is long enough to need a second line in the caption")
        scene = bake(Recording(folder), FPS)
        scene.sequence_editor_clear()
        smooth_edges(scene)

        def bare(frames: int = _SECONDS * FPS) -> None:
            set_output(scene, Path(scratch) / "bare.mp4", _HEIGHT, frames)
            scene.render.ffmpeg.audio_codec = "NONE"
            bpy.ops.render.render(animation=True, scene=scene.name)

        # Neither side is charged for compiling its shaders, which a process does once.
        bare(1)
        api.video(folder, height=_HEIGHT, tag=1, before=0, after=0)
        ours_ms, bare_ms = in_turns(lambda: api.video(folder, height=_HEIGHT), bare, _TURNS, 1)
    return ours_ms / (_SECONDS * FPS), bare_ms / (_SECONDS * FPS)
