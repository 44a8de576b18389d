import numpy as np
import pytest
from pytest import approx

from affect_stage.base.observation import Head
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording


def staged(folder):
    from affect_stage.stage.rerun import Rerun
    from affect_stage.stage.theatre import Theatre

    playback = Playback(Recording(folder))
    theatre = Theatre(playback.setup)
    return Rerun(playback, theatre), theatre


def seen(theatre):
    """The vertices of everyone but the participant, and what the screens show."""
    (layer := theatre.scene.view_layers[0]).update()
    people = theatre.crowd.objects if theatre.crowd else [one.person.body for one in theatre.characters.values()]
    found = []
    for person in (one.evaluated_get(layer.depsgraph) for one in people):
        person.data.vertices.foreach_get("co", places := np.zeros(3 * len(person.data.vertices), np.float32))
        found += [places, person.location]
    for screen in (one for one in theatre.scene.objects if one.name.startswith("Slides")):
        found.append([screen.data.polygons[0].material_index])
    found += [cell.offset for one in theatre.scene.objects for cell in one.modifiers if cell.type == "UV_WARP"]
    return np.concatenate(found)


@pytest.mark.parametrize(
    ("scene", "script", "settings"),
    [("proxemics", "demo", {"start_distance_m": 3}), ("presentation", "uneven", {"audience": 6, "talk_s": 30})],
)
def test_scrubbing_back_shows_what_playing_showed(blender, visit, scene, script, settings):
    rerun, theatre = staged(visit(script, 24, scene=scene, **settings).folder)
    played = {}
    for step in range(1, 24 * 4):
        view = rerun.show(step / 4, "participant")
        if step % 19 == 0:
            played[step / 4] = view, seen(theatre)
    for time_s, (view, places) in [*reversed(played.items()), *played.items()]:
        assert rerun.show(time_s, "participant") == view and np.abs(seen(theatre) - places).max() < 0.002
    assert np.abs(played[4.75][1] - played[23.75][1]).max() > 0.05


def test_the_curtain_and_the_own_head_come_back(blender, visit):
    rerun, theatre = staged(visit(path=lambda time_s: {"y": -3, "stop": time_s >= 2}, seconds=3).folder)
    body, head = next(iter(theatre.characters.values())).person.body, blender.data.objects["Participant"]
    head = next(bone for bone in head.pose.bones if bone.name.endswith("Head"))
    rerun.show(2.0, "participant")
    assert body.hide_viewport and head.scale.x < 0.01
    rerun.show(1.0, "observer")
    assert not body.hide_viewport and head.scale.x == 1


class Loudspeaker(list):
    """Notes what a sound device would be told."""

    def play(self, cue, from_s):
        self.append((cue.sound, from_s))

    def silence(self):
        self.clear()

    def listen_from(self, *pose):
        self.pose = pose


def test_sound_joins_in_mid_line_and_starts_anew_after_a_jump(blender, visit):
    from affect_stage.stage.rerun_sound import RerunSound

    playback, heard, ears = Playback(Recording(visit("demo", 8).folder)), Loudspeaker(), Head((0, 0, 1.6))
    (hello_s,) = (time_s for time_s, cue in playback.cues if getattr(cue, "sound", "") == "female_hello")
    sound = RerunSound(playback, heard)
    sound.follow(hello_s + 0.5, 100.0, ears)
    sound.follow(hello_s + 0.6, 100.1, ears)
    assert [name for name, _ in heard] == ["square", "fountain", "female_hello"] and heard[-1][1] == approx(0.5)
    sound.follow(1.0, 100.2, ears)
    assert heard == [("square", 1.0), ("fountain", 1.0)]
    sound.follow(hello_s + 0.5, 99.7 + hello_s, ears)
    assert heard[-1] == ("female_hello", 0), "one slow frame is no jump"
    sound.stop()
    assert heard == []
