"""Props, entrances and captions."""

import numpy as np
import pytest

import affect_stage
from affect_stage.session.captions import captions_at, heard_captions
from affect_stage.session.playback import Playback
from affect_stage.session.recording import Recording

STORY = """
props = { bag = "money_bag" }
start = [0, -2.5, 0]
characters.thief = { cast = "man" }
beats.all = [
    { wait = 0.2 },
    { enter = "thief", at = [0, 0, 180] },
    { prop = "bag", held_by = "thief" },
    { who = "thief", say = "All of this is mine now, every last coin of it." },
    { prop = "bag", at = [1, 0, 0, 0], to = [3, 0, 0, 0], seconds = 1, steady = true },
    { leave = "thief" },
    { wait = 0.2 },
]
"""


@pytest.fixture
def theft(blender, visit, write):
    return lambda seconds=None: visit("first", seconds, scene="story", story=write(STORY, "theft.toml")).folder


def test_a_bake_has_the_entrance_and_the_prop_in_hand_and_on_its_way(theft):
    scene = affect_stage.bake(theft())
    bag = next(one for one in scene.objects if "thief" in one.constraints)
    body = next(one for one in bag.constraints["thief"].target.children if one.type == "MESH")
    seen = []
    for frame in (1, 60, scene.frame_end - 21, scene.frame_end):
        scene.frame_set(frame)
        graph = scene.view_layers[0].depsgraph
        shown = bag.evaluated_get(graph)
        seen.append((body.name in {one.name for one in graph.objects}, shown.scale.x, *shown.matrix_world.translation))
    assert [one[:2] for one in seen] == [(False, 0), (True, 1), (True, 1), (False, 1)]
    assert np.hypot(*seen[1][2:4]) < 0.6 < seen[1][4] and seen[2][2:] == pytest.approx((2, 0, 0), abs=0.15)


def test_a_line_is_a_caption_while_it_is_spoken(theft):
    captions = heard_captions(Playback(Recording(theft())).cues, [])
    shown = [[one.text for one in captions_at(captions, time_s)] for time_s in (0.1, 1.0)]
    assert shown == [[], ["Thief: All of this is mine now, every last coin of it."]]
