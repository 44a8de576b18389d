"""Turns a recording into an ordinary Blender scene of keyframes and NLA strips."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np
from mathutils import Euler

from ..base.files import replacing
from ..base.intent import ListenerCue, PropCue
from ..base.observation import Head
from ..session.playback import Playback
from ..session.recording import Recording
from ..session.tags import Tags
from .cameras import LENSES_MM, Observer, head_matrix
from .character import KEY_TOLERANCE, Character
from .character_keys import key_channels
from .crowd.baking import bake_crowd
from .dog import DogCharacter
from .encoding import add_soundtrack
from .look import apply_shading
from .pawn import add_participant
from .theatre import Theatre

FPS = 30
_PAST_THE_HEADSET_M = 0.08
_MARKED_EVENTS = (
    "task",
    "stop",
    "hit",
    "rush",
    "touch",
    "flinch",
    "octant",
    "slide",
    "disturbance",
    "applause",
    "event",
    "choice",
)


def bake(recording: Recording, fps: int = FPS) -> bpy.types.Scene:
    """A new scene, which is the user's to keep and needs no add-on."""
    playback = Playback(recording)
    moments = list(playback.moments(fps))
    theatre = Theatre(recording.setup, recording.folder.resolve().name, for_keeps=True)
    with theatre.building(), tempfile.TemporaryDirectory() as scratch:
        scene = theatre.scene
        scene.frame_start, scene.frame_end, scene.render.fps = 1, len(moments), fps
        for row, character in enumerate(theatre.characters.values()):
            character.bake(intents := [moment.intents[row] for moment in moments], fps)
            if any(away := [one.away for one in intents]):
                _key_presence(character, away)
        theatre.props.bake(
            [
                (one.time_s, [cue for cue in one.cues if isinstance(cue, PropCue)], one.intents, one.participant)
                for one in moments
            ]
        )
        theatre.places.bake([moment.place for moment in moments])
        if theatre.crowd:
            cues = [cue for _, cue in playback.cues if isinstance(cue, ListenerCue)]
            bake_crowd(theatre.crowd, cues, scene, playback.seconds, fps)
        if theatre.projection:
            theatre.projection.bake(playback.cues, fps)
        participant = add_participant(recording.setup, theatre.collection)
        participant.bake([moment.participant for moment in moments], fps)
        observer = Observer(recording.setup.layout)
        _key_camera(theatre, "observer", [observer.view(moment, 1 / fps) for moment in moments])
        _key_camera(theatre, "participant", [moment.view for moment in moments])
        for event in recording.events():
            if event.event in _MARKED_EVENTS:
                scene.timeline_markers.new(f"{event.event}: {event.detail}", frame=1 + round(event.time_s * fps))
        for tag in Tags(recording.folder).all():
            scene.timeline_markers.new(tag.label, frame=1 + round(tag.time_s * fps))
        add_soundtrack(scene, playback, Path(scratch), 0.0, playback.seconds).pack()
    theatre.keep()
    return scene


def _key_presence(character: Character | DogCharacter, away: Sequence[bool]) -> None:
    for part in character.parts:
        key_channels(part, dict.fromkeys((("hide_viewport", 0), ("hide_render", 0)), np.array(away, float)), 0.01)


def _key_camera(theatre: Theatre, name: str, views: Sequence[Head]) -> None:
    camera = theatre.add_camera(name.title(), LENSES_MM[name])
    camera.data.clip_start = _PAST_THE_HEADSET_M
    rotations = [Euler()]
    for view in views:
        rotations.append(head_matrix(view).to_euler("XYZ", rotations[-1]))
    paths = {"location": np.array([view.position for view in views]), "rotation_euler": np.array(rotations[1:])}
    channels = {(path, axis): values[:, axis] for path, values in paths.items() for axis in range(3)}
    key_channels(camera, channels, KEY_TOLERANCE)


def show_baked(screen: bpy.types.Screen) -> None:
    """Solid shading shows no pictures unless it is told to."""
    for area in screen.areas:
        if area.type == "VIEW_3D":
            apply_shading(area.spaces.active.shading)
            area.spaces.active.region_3d.view_perspective = "CAMERA"


def save_alone(scene: bpy.types.Scene, path: Path) -> None:
    """Saves the open file with `scene` as its only one. For a Blender that was started to do just this."""
    for other in list(bpy.data.scenes):
        if other != scene:
            bpy.data.scenes.remove(other)
    bpy.data.orphans_purge(do_recursive=True)
    for screen in bpy.data.screens:
        show_baked(screen)
    with replacing(path) as draft:
        bpy.ops.wm.save_as_mainfile(filepath=str(draft.resolve()), copy=True, compress=True)
