"""A recording in the viewport. Blender's own timeline is its clock, so the usual keys play and scrub it."""

import math
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress

import bpy
from mathutils import Matrix, Vector

from ...base.geometry import pitch_towards, yaw_towards
from ...base.observation import Head
from ...session.captions import Caption, captions_at, heard_captions, tag_captions
from ...session.playback import Moment, Playback
from ...session.recording import Recording
from ...session.tags import Tag
from ...session.why import RecordedWhy
from ...stage.cameras import head_matrix
from ...stage.rerun import Rerun
from ...stage.rerun_sound import RerunSound
from ...stage.speakers import Speakers
from ...stage.theatre import Theatre
from ...stage.viewport import Viewport, leave_stages
from ...study.transcript import kept_segments

FPS = 30
FREE = "free"
_PIVOT_M = 3.0
"""So far ahead lies the point that the view orbits, if the user takes it over."""
_MOVED = 1e-3


class Viewer:
    def __init__(self, context: bpy.types.Context, recording: Recording, playback: Playback, *, sound: bool) -> None:
        self.folder, self.playback, self.why = recording.folder, playback, RecordedWhy(recording)
        self.viewport = Viewport.find(context)
        self.camera = "participant"
        self.failure: BaseException | None = None
        """Blender prints a handler's exception and plays on, so it is kept for whoever ticks this."""
        self._heard = heard_captions(playback.cues, kept_segments(self.folder))
        self._tags: Sequence[Tag] = ()
        self._placed: Matrix | None = None
        with ExitStack() as cleanup:
            self.speakers = Speakers() if sound else Speakers(())
            cleanup.callback(self.speakers.close)
            self._sound = RerunSound(playback, self.speakers)
            self._theatre = Theatre(playback.setup, "Affect Stage review")
            cleanup.callback(self._theatre.remove)
            self._rerun = Rerun(playback, self._theatre)
            scene = self._theatre.scene
            scene.render.fps, scene.sync_mode, self._scene_id = FPS, "FRAME_DROP", scene.session_uid
            scene.frame_start, scene.frame_end, scene.frame_current = 0, math.ceil(playback.seconds * FPS), 0
            self.play(False)
            cleanup.callback(self.viewport.give_back)
            cleanup.callback(leave_stages, restore_viewport=False)
            self.viewport.borrow(self._theatre, vr=False)
            self._show(0.0)
            bpy.app.handlers.frame_change_pre.append(self._frame_changed)
            cleanup.pop_all()

    @property
    def moment(self) -> Moment:
        return self._rerun.moment

    @property
    def captions(self) -> list[Caption]:
        return captions_at([*self._heard, *tag_captions(self._tags, self.playback.seconds)], self.moment.time_s)

    @property
    def is_playing(self) -> bool:
        screen = self.viewport.window.screen
        return bool(screen.is_animation_playing and not screen.is_scrubbing)

    @property
    def was_left(self) -> bool:
        """The user has gone to another scene."""
        return bool(self.viewport.window.scene.session_uid != self._scene_id)

    def play(self, playing: bool) -> None:
        if playing != self.is_playing:
            with self.viewport.as_context():
                if playing:
                    bpy.ops.screen.animation_play()
                else:
                    bpy.ops.screen.animation_cancel(restore_frame=False)
        self._sound.stop()

    def seek(self, time_s: float) -> None:
        """To the first frame that is not before it, where a tag of that time shows."""
        scene = self._theatre.scene
        scene.frame_set(min(max(_frame_of(time_s), 0), scene.frame_end))

    def tag_beside(self, step: int) -> Tag | None:
        """The next, or with a step of -1 the one before. In play, one that has only just passed does not count."""
        frame = self._theatre.scene.frame_current - (FPS if self.is_playing and step < 0 else 0)
        return next((tag for tag in self._tags[::step] if (_frame_of(tag.time_s) - frame) * step > 0), None)

    def look_through(self, camera: str) -> None:
        """A free view that would begin inside the participant's head begins at the observer's place."""
        if (self.camera, camera) == ("participant", FREE):
            self.look_through("observer")
        self.camera, self._placed = camera, None
        self._show(self.moment.time_s)

    def show_tags(self, tags: Sequence[Tag]) -> None:
        if tags != self._tags:
            self._tags, markers = tags, self._theatre.scene.timeline_markers
            markers.clear()
            for tag in tags:
                markers.new(tag.label, frame=_frame_of(tag.time_s)).select = False

    def keep_up(self) -> None:
        """What no change of frame tells: that the play has stopped, or that the user has taken the view."""
        if not self.is_playing:
            self._sound.stop()
        if self._was_moved():
            self._show(self.moment.time_s)

    def close(self, *, remove_stage: bool) -> None:
        with ExitStack() as steps:
            steps.callback(self.viewport.give_back)
            if remove_stage:
                steps.callback(self._theatre.remove)
                steps.callback(leave_stages, restore_viewport=False)
            steps.callback(self.speakers.close)
            steps.callback(self.play, False)
            with suppress(ValueError):
                bpy.app.handlers.frame_change_pre.remove(self._frame_changed)

    def _frame_changed(self, scene: bpy.types.Scene, *_: object) -> None:
        if scene.session_uid != self._scene_id or self.failure:
            return
        now_s, before_s = time.perf_counter(), self.moment.time_s
        time_s = min(max(scene.frame_current / FPS, 0.0), self.playback.seconds)
        try:
            ears = self._show(time_s)
            if self.is_playing and time_s > before_s:
                self._sound.follow(time_s + time.perf_counter() - now_s, time.perf_counter(), ears)
            elif time_s != before_s:
                self._sound.stop()
        except BaseException as error:
            self.failure = error

    def _show(self, time_s: float) -> Head:
        """Gives the place that it is seen from."""
        if self._was_moved():
            self.camera = FREE
        view = self._rerun.show(time_s, self.camera, everyone=self.camera == FREE or not self.is_playing)
        self.mood = self.playback.mood(time_s)
        if self.camera != FREE:
            self.viewport.look_from(head_matrix(view), _PIVOT_M)
            self._placed = self.viewport.matrix
        elif (matrix := self.viewport.matrix) is not None:
            x, y, z = matrix.translation
            ahead = matrix.to_quaternion() @ Vector((0.0, 0.0, -1.0))
            return Head((x, y, z), (yaw_towards(ahead.x, ahead.y), pitch_towards(*ahead), 0.0))
        return view

    def _was_moved(self) -> bool:
        if self.camera == FREE or self._placed is None or (matrix := self.viewport.matrix) is None:
            return False
        return any(row.length > _MOVED for row in matrix - self._placed)


def _frame_of(time_s: float) -> int:
    """A tag's time is rounded to a millisecond, and may lie that far after its frame."""
    return math.ceil((time_s - 0.001) * FPS)
