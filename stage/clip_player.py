"""Plays an Intent's clips through the NLA, with posture and gaze on an additive track above them."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import bpy
import numpy as np

from ..base.intent import Intent
from ..clips.curves import Array, needed_keys
from .actions import add_strip, new_action, new_curve, set_keys
from .clip_mix import ClipMix
from .pose_layer import PoseLayer
from .quick_pose import QuickPose

LAYER_NAME = "Posture and gaze"
UNSEEN = 1e-4
"""A smaller change of a quaternion is not worth writing."""


class _Setting(NamedTuple):
    influence: float
    frame: float


class ClipPlayer:
    """Each clip has its own track, muted while it is not playing."""

    def __init__(self, rig: bpy.types.Object, actions: dict[str, bpy.types.Action]) -> None:
        self._rig, self._mix = rig, ClipMix(actions)
        self._frame_ranges = {name: tuple(action.frame_range) for name, action in actions.items()}
        self._layer = PoseLayer(rig, actions, self._mix.seconds)
        self._tracks: list[bpy.types.NlaTrack] = []
        self._layer_action: bpy.types.Action | None = None
        self._live: dict[str, tuple[bpy.types.NlaTrack, bpy.types.NlaStrip]] = {}
        self._playing: dict[str, _Setting] = {}
        self._layer_keys: list[bpy.types.Keyframe] = []
        self._layer_values = np.zeros(0)
        self._shown: Intent | None = None
        rig.animation_data_create().action = None
        self._add_driven_tracks()

    def give_way(self) -> QuickPose:
        """Takes the NLA off the rig, for a player that gives the same poses quicker but cannot bake."""
        quick = QuickPose(self._rig, self._mix, self._layer)
        self._clear()
        self._rig.animation_data_clear()
        if self._shown:
            quick.apply(self._shown)
        return quick

    def apply(self, intent: Intent) -> None:
        """Poses the rig at the next update of the view layer, whatever the scene's frame."""
        settings, self._shown = self._settings(intent), intent
        if not self._live:
            self._add_driven_tracks()
        for name in self._playing.keys() ^ settings.keys():
            self._live[name][0].mute = name not in settings
        for name, setting in settings.items():
            strip, before = self._live[name][1], self._playing.get(name)
            if before is None or before.influence != setting.influence:
                strip.influence = setting.influence
            if before is None or before.frame != setting.frame:
                strip.strip_time = setting.frame
        self._playing = settings
        values = self._layer.turns(intent).ravel()
        changed = np.flatnonzero(np.abs(values - self._layer_values) > UNSEEN)
        self._layer_values[changed] = values[changed]
        for number, value in zip(changed.tolist(), values[changed].tolist(), strict=True):
            self._layer_keys[number].co = (1.0, value)
        self._rig.update_tag(refresh={"TIME"})

    def bake(self, intents: Sequence[Intent], fps: float) -> None:
        """Replaces the live tracks with keyed strips: one Intent a frame, from frame 1."""
        timeline = [self._settings(intent) for intent in intents]
        self._clear()
        if not timeline:
            return
        for name, action in self._mix.actions.items():
            runs = list(_runs([settings.get(name) for settings in timeline]))
            track = self._add_track(name) if runs else None
            for start, run in runs:
                strip = _driven_strip(track, action, start)
                strip.frame_end = start + len(run) - 0.01
                strip.extrapolation = "HOLD_FORWARD" if start + len(run) > len(timeline) else "NOTHING"
                _key(strip.fcurves.find("influence"), start, run[:, 0])
                _key_time(strip.fcurves.find("strip_time"), start, run[:, 1])
        self._add_layer(np.array([self._layer.turns(intent) for intent in intents]))

    def _settings(self, intent: Intent) -> dict[str, _Setting]:
        settings = {}
        for name, influence, time_s in self._mix.tracks(intent):
            (first, last), share = self._frame_ranges[name], min(max(time_s / self._mix.seconds[name], 0.0), 1.0)
            settings[name] = _Setting(influence, first + share * (last - first))
        return settings

    def _add_driven_tracks(self) -> None:
        self._clear()
        for name, action in self._mix.actions.items():
            track = self._add_track(name)
            self._live[name] = track, _driven_strip(track, action, 1)
            track.mute = True
        at_rest = np.tile((1.0, 0.0, 0.0, 0.0), (1, len(self._layer.bones), 1))
        self._layer_keys = [curve.keyframe_points[0] for curve in self._add_layer(at_rest)]
        self._layer_values = at_rest.ravel()

    def _add_layer(self, turns: Array) -> list[bpy.types.FCurve]:
        """`turns` is (frames, bones, 4)."""
        self._layer_action, holder = new_action(f"{self._rig.name} {LAYER_NAME.lower()}")
        curves = []
        for bone, own in zip(self._layer.bones, turns.swapaxes(0, 1), strict=True):
            kept = needed_keys(own, UNSEEN)
            for number in range(4):
                curves.append(new_curve(holder, bone, "rotation_quaternion", number))
                set_keys(curves[-1], 1.0 + kept, own[kept, number])
        add_strip(self._add_track(LAYER_NAME), self._layer_action).blend_type = "COMBINE"
        return curves

    def _add_track(self, name: str) -> bpy.types.NlaTrack:
        self._tracks.append(self._rig.animation_data.nla_tracks.new())
        self._tracks[-1].name = name
        return self._tracks[-1]

    def _clear(self) -> None:
        for track in self._tracks:
            self._rig.animation_data.nla_tracks.remove(track)
        if self._layer_action is not None:
            bpy.data.actions.remove(self._layer_action)
        self._tracks, self._layer_action, self._live, self._playing, self._layer_keys = [], None, {}, {}, []


def _driven_strip(track: bpy.types.NlaTrack, action: bpy.types.Action, start: int) -> bpy.types.NlaStrip:
    """A strip whose influence and time are ours to set or to key."""
    strip = add_strip(track, action, start)
    strip.use_animated_influence = strip.use_animated_time = True
    strip.use_animated_time_cyclic = False  # Blender turns it on for a loop, and then plays the loop a frame late.
    for curve in strip.fcurves:
        curve.keyframe_points.clear()
    return strip


def _key(curve: bpy.types.FCurve, start: int, values: Array) -> None:
    kept = needed_keys(values[:, None], UNSEEN)
    set_keys(curve, start + kept.astype(float), values[kept])


def _key_time(curve: bpy.types.FCurve, start: int, frames: Array) -> None:
    """Where a loop starts again the time jumps, so that sub-frames do not play it backwards."""
    _key(curve, start, frames)
    for key, following in pairwise(curve.keyframe_points):
        if following.co.y < key.co.y:
            key.interpolation = "CONSTANT"


def _runs(settings: Sequence[_Setting | None]) -> Iterator[tuple[int, Array]]:
    """The first frame and the settings of each stretch in which a clip plays."""
    frame = 1
    for playing, group in groupby(settings, key=lambda setting: setting is not None):
        run = list(group)
        if playing:
            yield frame, np.array(run)
        frame += len(run)
