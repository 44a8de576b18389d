"""Films a recording, or a part of one."""

import math
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..base.errors import unknown_name
from ..base.files import replacing
from ..base.intent import BoardCue
from ..session.captions import Caption, captions_at, heard_captions, tag_captions
from ..session.playback import Playback
from ..session.recording import Recording
from ..session.tags import Tags
from ..study.chapters import chapters_of, embed_chapters
from ..study.transcript import kept_segments
from .cameras import LENSES_MM, head_matrix
from .encoding import FPS, add_soundtrack, render, set_output, set_side_by_side, smooth_edges
from .overlay import Overlay
from .rerun import Rerun
from .theatre import Theatre

_BOTH = "both"
_CLOSING_S = 2.5


class Shot(NamedTuple):
    camera: str
    overlay: bool
    captions: bool
    height: int
    start_s: float
    end_s: float


class _Film:
    """Puts one moment after another before the camera."""

    def __init__(self, playback: Playback, theatre: Theatre, captions: list[Caption]) -> None:
        self._playback, self._captions = playback, captions
        self._rerun = Rerun(playback, theatre)
        self._camera = theatre.add_camera("Camera", LENSES_MM["participant"])
        self._overlay = Overlay(theatre.collection, self._camera)
        boards = [
            cue.title for time_s, cue in playback.cues if isinstance(cue, BoardCue) and time_s == playback.seconds
        ]
        self._closing_words = boards[-1] if boards else ""

    def show(self, shot: Shot, frame: int) -> None:
        """Frames count from 1."""
        time_s = shot.start_s + (frame - 1) / FPS
        if self._camera.data.lens != LENSES_MM[shot.camera]:
            self._camera.data.lens = LENSES_MM[shot.camera]
        self._camera.matrix_world = head_matrix(self._rerun.show(time_s, shot.camera))
        moment = self._rerun.moment
        self._overlay.draw(
            self._playback.mood(time_s) if shot.overlay and (moment.lead or not moment.intents) else None,
            f"{time_s:.0f} s  ·  {moment.standing}",
            self._closing_words if time_s > self._playback.seconds - _CLOSING_S else "",
            captions_at(self._captions, time_s) if shot.captions else (),
        )


def render_video(recording: Recording, shot: Shot, path: Path, progress: Callable[[int, int], None]) -> None:
    if shot.camera not in (*LENSES_MM, _BOTH):
        raise unknown_name("camera", shot.camera, (*LENSES_MM, _BOTH))
    playback = Playback(recording)
    tags = [tag._replace(time_s=min(tag.time_s, playback.seconds)) for tag in Tags(recording.folder).all()]
    captions = heard_captions(playback.cues, kept_segments(recording.folder)) if shot.captions else []
    end_s = min(shot.end_s, playback.seconds)
    shot = shot._replace(start_s=max(0.0, min(shot.start_s, end_s - 1 / FPS)))
    frames = max(1, math.floor((end_s - shot.start_s) * FPS + 0.5))
    theatre = Theatre(recording.setup, "Affect Stage video")
    scene = theatre.scene
    try:
        with tempfile.TemporaryDirectory() as scratch, replacing(path) as draft:
            with theatre.building():
                film = _Film(playback, theatre, captions + tag_captions(tags, playback.seconds))
                smooth_edges(scene)
                add_soundtrack(scene, playback, Path(scratch), shot.start_s, shot.start_s + frames / FPS)
            if shot.camera == _BOTH:
                halves = _film_halves(theatre, film, shot, frames, Path(scratch), progress)
                set_output(scene, draft, shot.height, frames)
                set_side_by_side(scene, halves)
                render(scene, lambda _: None, lambda _: None)
                scene.sequence_editor_clear()  # Windows removes no file that is open.
            else:
                set_output(scene, draft, shot.height, frames)
                render(scene, partial(film.show, shot), lambda done: progress(done, frames))
            if any(shot.start_s <= tag.time_s <= end_s for tag in tags):
                embed_chapters(draft, chapters_of(tags, shot.start_s, end_s))
    finally:
        theatre.remove()


def _film_halves(
    theatre: Theatre, film: _Film, shot: Shot, frames: int, scratch: Path, progress: Callable[[int, int], None]
) -> list[Path]:
    """The participant's half has the mood, and the observer's the captions."""
    paths: list[Path] = []
    for half in (shot._replace(camera="participant", captions=False), shot._replace(camera="observer", overlay=False)):
        set_output(theatre.scene, path := scratch / f"{half.camera}.mp4", shot.height, frames, is_final=False)
        render(theatre.scene, partial(film.show, half), lambda done: progress(len(paths) * frames + done, 2 * frames))
        paths.append(path)
    return paths
