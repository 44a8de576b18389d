"""Renders a recording to an H.264 MP4 with sound."""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path

import bpy
import numpy as np

from ..base.errors import AffectStageError, unknown_name
from ..base.files import replacing
from ..base.intent import BoardCue, SoundCue
from ..emotion_model.mood import Mood
from ..session import files
from ..session.playback import Moment, Playback
from ..session.recording import Recording
from ..sound.mixdown import mix, write_wav
from .cameras import LENSES_MM, Observer, head_matrix
from .overlay import MoodOverlay
from .pawn import add_participant
from .theatre import Theatre

FPS = 24
_CLOSING_S = 2.5
_LISTENER_HZ = 20


class _Film:
    """Puts one Moment after another before the camera."""

    def __init__(self, recording: Recording, playback: Playback, theatre: Theatre, camera: str, overlay: bool) -> None:
        self._theatre, self._playback = theatre, playback
        self._moments = playback.moments(FPS)
        self._frame = 0
        self._observer = Observer() if camera == "observer" else None
        self._camera = theatre.add_camera(camera, LENSES_MM[camera])
        self._participant = add_participant(recording.setup, theatre.collection, through_eyes=self._observer is None)
        self._overlay = MoodOverlay(theatre.collection, self._camera) if overlay else None
        self._moods = recording.moods()
        boards = [
            cue.title for time_s, cue in playback.cues if isinstance(cue, BoardCue) and time_s == playback.seconds
        ]
        self._closing_words = boards[-1] if boards else ""

    def go_to(self, frame: int) -> None:
        """Frames count from 1, and only go forwards."""
        while self._frame < frame and (moment := next(self._moments, None)):
            self._frame += 1
            self._show(moment)

    def _show(self, moment: Moment) -> None:
        for cue in moment.cues:
            self._theatre.take(cue)
        self._theatre.show(moment.intents, None if self._observer else moment.view, 1 / FPS)
        self._theatre.show_crowd(moment.time_s, None)
        self._participant.show(moment.participant, 1 / FPS)
        self._camera.matrix_world = head_matrix(self._observer.view(moment, 1 / FPS) if self._observer else moment.view)
        if self._overlay:
            row = self._moods[min(int(np.searchsorted(self._moods[:, 0], moment.time_s)), len(self._moods) - 1)]
            distances = [math.dist(moment.view.position[:2], (one.x, one.y)) for one in moment.intents]
            apart = f"{min(distances):.2f} m apart" if distances else "the hall's mean"
            apart = apart if moment.observation.head else "tracking lost"
            closing = self._closing_words if moment.time_s > self._playback.seconds - _CLOSING_S else ""
            self._overlay.draw(Mood(*row[1:].tolist()), f"{moment.time_s:.0f} s  ·  {apart}", closing)


def render_video(
    recording: Recording,
    camera: str,
    overlay: bool,
    height: int,
    out: Path | None,
    progress: Callable[[int, int], None],
) -> Path:
    if camera not in LENSES_MM:
        raise unknown_name("camera", camera, LENSES_MM)
    playback = Playback(recording)
    path = out or recording.folder / files.VIDEO
    theatre = Theatre(recording.setup, "Affect Stage video")
    try:
        with tempfile.TemporaryDirectory() as scratch, replacing(path) as draft:
            with theatre.building():
                film = _Film(recording, playback, theatre, camera, overlay)
                _set_output(theatre.scene, draft, height, playback.frame_count(FPS))
                _smooth_edges(theatre.scene)
                add_soundtrack(theatre.scene, playback, Path(scratch))
            _render(theatre.scene, film, progress)
    finally:
        theatre.remove()
    return path


def add_soundtrack(scene: bpy.types.Scene, playback: Playback, scratch: Path) -> bpy.types.Sound:
    sounds = [(time_s, cue) for time_s, cue in playback.cues if isinstance(cue, SoundCue)]
    write_wav(scratch / "sound.wav", mix(sounds, playback.listener(_LISTENER_HZ), playback.seconds, playback.voice))
    editor = scene.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences
    return strips.new_sound("Sound", str(scratch / "sound.wav"), 1, 1).sound


def _set_output(scene: bpy.types.Scene, path: Path, height: int, frames: int) -> None:
    render = scene.render
    scene.frame_start, scene.frame_end, render.fps = 1, frames, FPS
    render.resolution_x, render.resolution_y = 2 * round(height * 8 / 9), 2 * (height // 2)
    render.resolution_percentage, render.dither_intensity = 100, 0.0
    render.use_sequencer = True  # Without it the sound is silence.
    if hasattr(render.image_settings, "media_type"):
        render.image_settings.media_type = "VIDEO"
    render.image_settings.file_format = "FFMPEG"
    render.ffmpeg.format, render.ffmpeg.codec, render.ffmpeg.audio_codec = "MPEG4", "H264", "AAC"
    render.ffmpeg.constant_rate_factor, render.ffmpeg.gopsize = "MEDIUM", FPS
    render.filepath = str(path.resolve())


def _smooth_edges(scene: bpy.types.Scene) -> None:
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


def _render(scene: bpy.types.Scene, film: _Film, progress: Callable[[int, int], None]) -> None:
    # Blender prints a handler's exception and renders on, so it is kept and raised afterwards.
    failures: list[BaseException] = []
    written: set[int] = set()

    def before_frame(current: bpy.types.Scene, *_: object) -> None:
        if current.name == scene.name and not failures:
            try:
                film.go_to(current.frame_current)
            except BaseException as error:
                failures.append(error)

    def after_frame(current: bpy.types.Scene, *_: object) -> None:
        written.add(current.frame_current)
        progress(len(written), scene.frame_end)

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
