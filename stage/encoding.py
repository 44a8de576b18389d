"""Has Blender render a scene, with a run's sound, to an H.264 MP4."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bpy

from ..base.errors import AffectStageError
from ..base.intent import SoundCue
from ..session.playback import Playback
from ..sound.mixdown import mix, write_wav

FPS = 24
_LISTENER_HZ = 20


def _strips(scene: bpy.types.Scene) -> Any:
    editor = scene.sequence_editor_create()
    return editor.strips if hasattr(editor, "strips") else editor.sequences


def add_soundtrack(
    scene: bpy.types.Scene, playback: Playback, scratch: Path, start_s: float, end_s: float
) -> bpy.types.Sound:
    """That part of the run, as the participant heard it, from frame 1."""
    sounds = [(time_s - start_s, cue) for time_s, cue in playback.cues if isinstance(cue, SoundCue)]
    listener = playback.listener(_LISTENER_HZ, start_s, end_s)
    listener[:, 0] -= start_s
    write_wav(scratch / "sound.wav", mix(sounds, listener, end_s - start_s, playback.voices, start_s, playback.folder))
    return _strips(scene).new_sound("Sound", str(scratch / "sound.wav"), 1, 1).sound


def set_output(scene: bpy.types.Scene, path: Path, height: int, frames: int, *, is_final: bool = True) -> None:
    """A video that is not final has no sound, and loses less, since it will be encoded again."""
    render = scene.render
    scene.frame_start, scene.frame_end, render.fps = 1, frames, FPS
    render.resolution_x, render.resolution_y = 2 * round(height * 8 / 9), 2 * (height // 2)
    render.resolution_percentage, render.dither_intensity = 100, 0.0
    render.use_sequencer = True  # Without it the sound is silence.
    if hasattr(render.image_settings, "media_type"):
        render.image_settings.media_type = "VIDEO"
    render.image_settings.file_format = "FFMPEG"
    render.ffmpeg.format, render.ffmpeg.codec, render.ffmpeg.gopsize = "MPEG4", "H264", FPS
    render.ffmpeg.audio_codec = "AAC" if is_final else "NONE"
    render.ffmpeg.constant_rate_factor = "MEDIUM" if is_final else "PERC_LOSSLESS"
    render.filepath = str(path.resolve())


def set_side_by_side(scene: bpy.types.Scene, videos: Sequence[Path]) -> None:
    """The scene then renders these videos, each of its present size, in place of its camera."""
    width = scene.render.resolution_x
    scene.render.resolution_x = width * len(videos)
    for place, video in enumerate(videos):
        strip = _strips(scene).new_movie(video.stem, str(video), 2 + place, 1)
        strip.blend_type, strip.transform.offset_x = "ALPHA_OVER", round(width * (place - (len(videos) - 1) / 2))


def smooth_edges(scene: bpy.types.Scene) -> None:
    """In the compositor. With no graphics card, Workbench's own anti-aliasing takes twice as long for the same look."""
    scene.display.render_aa, scene.render.use_compositing = "OFF", True
    scene.render.compositor_device = "CPU"
    if bpy.app.version < (5, 0):
        scene.use_nodes = True
        tree = scene.node_tree
        tree.nodes.clear()
        result = tree.nodes.new("CompositorNodeComposite")
    else:
        tree = scene.compositing_node_group = bpy.data.node_groups.new("Smooth edges", "CompositorNodeTree")
        tree.interface.new_socket("Image", in_out="OUTPUT", socket_type="NodeSocketColor")
        result = tree.nodes.new("NodeGroupOutput")
    picture, smoothing = tree.nodes.new("CompositorNodeRLayers"), tree.nodes.new("CompositorNodeAntiAliasing")
    picture.scene = scene
    tree.links.new(picture.outputs[0], smoothing.inputs[0])
    tree.links.new(smoothing.outputs[0], result.inputs[0])


def render(scene: bpy.types.Scene, prepare: Callable[[int], None], progress: Callable[[int], None]) -> None:
    """`prepare` is given each frame before it is drawn, and `progress` the number that are written."""
    # Blender prints a handler's exception and renders on, so it is kept and raised afterwards.
    failures: list[BaseException] = []
    written: set[int] = set()

    def before_frame(current: bpy.types.Scene, *_: object) -> None:
        if current.name == scene.name and not failures:
            try:
                prepare(current.frame_current)
            except BaseException as error:
                failures.append(error)

    def after_frame(current: bpy.types.Scene, *_: object) -> None:
        written.add(current.frame_current)
        progress(len(written))

    handlers = bpy.app.handlers
    handlers.frame_change_pre.append(before_frame)
    handlers.render_write.append(after_frame)
    try:
        bpy.ops.render.render(animation=True, scene=scene.name)
    except RuntimeError as error:
        raise AffectStageError(f"Blender could not render the video: {' '.join(str(error).split())}") from None
    finally:
        handlers.frame_change_pre.remove(before_frame)
        handlers.render_write.remove(after_frame)
    if failures:
        raise failures[0]
    if len(written) < scene.frame_end:
        raise AffectStageError(f"The render stopped after {len(written)} of {scene.frame_end} frames. Check the disk.")
