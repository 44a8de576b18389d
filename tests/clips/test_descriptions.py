import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage.base.errors import InputError
from affect_stage.clips.builtin import builtin_index, clip_info, descriptions
from affect_stage.clips.contexts import DESK, HELD
from affect_stage.clips.curves import needed_keys, through_keys
from affect_stage.clips.description import library, read_description
from affect_stage.emotion_model.mood import OCTANTS, Mood

HEADER = 'pad = [0, 0, 0]\ncontexts = ["test"]\nseconds = 2\n'
CLIPS = {clip.name: clip for clip in builtin_index()}
VALUES = st.lists(st.floats(-100, 100), min_size=2, max_size=30)


@pytest.fixture
def described(tmp_path):
    def read(text):
        (tmp_path / "mine.toml").write_text(text)
        return read_description(tmp_path / "mine.toml")

    return read


@pytest.mark.parametrize("context", ["idle", "sit", "walk", "talk", "desk"])
def test_each_octant_has_one_loop_in_each_everyday_context(context):
    clips = [clip for clip in CLIPS.values() if context in clip.contexts]
    corners = [(0.0, 0.0, 0.0), *itertools.product((-0.4, 0.4), repeat=3)]
    assert sorted(clip.pad for clip in clips) == sorted(corners)
    assert all(clip.loop and clip.body_part == "full" for clip in clips)


def test_each_gesture_has_its_own_context_and_names_its_body_part():
    parts = {
        "head": "nod shake_head",
        "arms": "wave applaud",
        "upper": "shrug point",
        "full": "sit_down stand_up threaten cower fidget doze turn_left turn_right",
    }
    for part, names in parts.items():
        for name in names.split():
            assert (CLIPS[name].contexts, CLIPS[name].body_part) == ((name,), part)


@pytest.mark.parametrize("context", DESK)
def test_a_desk_context_has_clips_and_a_hand_on_the_head_keeps_gaze_from_turning_it(context):
    clips = [clip for clip in descriptions().values() if context in clip.contexts]
    assert clips and all(clip.body_part == "full" and clip.loop == (context in HELD) for clip in clips)
    for clip in clips:
        touches = {touch for side in ("left", "right") for touch in clip.keys[f"{side}.touch"].values() if touch}
        assert "absorbed" in clip.contexts or all(library("touches")[touch]["follows"] != "Head" for touch in touches)


def test_aroused_walks_are_quicker_than_the_neutral_one_and_calm_ones_slower():
    for octant in OCTANTS.values():
        walk = CLIPS[f"walk_{octant}"]
        assert (walk.seconds < CLIPS["walk"].seconds) == (walk.pad[1] > 0)
        assert (walk.root_at(walk.seconds)[1] / walk.seconds > 1.0) == (walk.pad[1] > 0)


def test_a_clip_that_is_like_another_stretches_adjusts_and_overrides_its_keys(described, tmp_path):
    keys = "[[key]]\nat = 1\nneck = 3\nhead = [1, 2, 3]\nleft.foot = [0.1, 0.5, 0]\nweight = 1"
    (tmp_path / "base.toml").write_text(HEADER + "loop = true\nspeed = 1\n" + keys)
    changes = "scale.neck = 2\nadd.neck = 1\npose.weight = -1"
    clip = described('like = "base"\nseconds = 4\nspeed = 0.25\n' + changes)
    assert (clip.name, clip.contexts, clip.loop) == ("mine", ("test",), True)
    assert clip.keys["head"] == {2.0: (1.0, 2.0, 3.0)}
    assert clip.keys["left.foot"] == {2.0: (0.1, 0.25, 0.0)}
    assert clip.keys["neck"] == {2.0: (7.0,)}
    assert clip.keys["weight"] == {0.0: (-1.0,)}


def test_each_octant_has_an_idle_that_is_labelled_as_it_is_named():
    idles = {clip.name: Mood(*clip.pad).octant for clip in CLIPS.values() if "idle" in clip.contexts}
    assert idles == {f"idle_{octant}": octant for octant in (*OCTANTS.values(), "neutral")}


@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("step_back_timid", (0.0, -0.45, 0.0)),
        ("step_back_annoyed", (0.0, -0.45, 0.0)),
        ("turn_left", (0.0, 0.0, 45.0)),
        ("turn_right", (0.0, 0.0, -45.0)),
        ("walk", (0.0, 1.2, 0.0)),
        ("run", (0.0, 2.24, 0.0)),
    ],
)
def test_root_motion_goes_from_the_origin_to_its_end(name, end):
    assert CLIPS[name].root_at(0.0) == (0.0, 0.0, 0.0)
    assert CLIPS[name].root_at(CLIPS[name].seconds) == pytest.approx(end)


def test_a_key_overrides_its_named_pose_and_one_side_overrides_both(described):
    clip = described(HEADER + '[[key]]\nat = [0, 1]\nleft.elbow = 5\nboth = { pose = "fist", elbow = 70 }')
    assert clip.keys["left.elbow"] == {0.0: (5.0,), 1.0: (5.0,)}
    assert clip.keys["right.elbow"][1.0] == (70.0,)
    assert clip.keys["right.fingers"][1.0][0] == 1.0


def test_mirror_gives_the_other_side_half_a_loop_later(described):
    keys = "[[key]]\nat = 0.2\nleft.lift = 0.1\nhead = [1, 2, 3]\n[[key]]\nat = 0.5\nleft.lift = 0"
    clip = described(HEADER + "loop = true\nmirror = true\n" + keys)
    assert clip_info(clip).footfalls_s == (0.5, 1.5)
    assert clip.curve("head", np.array([1.2]))[0] == pytest.approx((1.0, -2.0, -3.0))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "[[key]]\nat = 0\nleft.elbo = 3", "key 1.*Did you mean 'elbow'"),
        (HEADER + "[[key]]\nat = 0\nhead = [1, 2]", "key 1.*'head' needs 3"),
        (HEADER + "[[key]]\nat = 3\nneck = 1", "key 1.*within"),
        (HEADER + "[[key]]\nneck = 1", "key 1.*'at'"),
        (HEADER + '[pose]\npose = "arms_foldd"', "arms_folded"),
        (HEADER + '[pose]\nleft.touch = "hips"', "'hip'"),
        (HEADER + "lop = true", "'loop'"),
        (HEADER + 'speed = "fast"', "'speed' needs 1"),
        (HEADER + "[[key", "TOML"),
        (HEADER + 'body_part = "arm"', "Did you mean 'arms'"),
        (HEADER + "add.nek = 1", r"\[add\].*'neck'"),
        ('like = "mine"', "circle"),
        ('like = "absent"', "unknown clip 'absent'"),
        ("seconds = 2\ncontexts = []", "'pad'"),
    ],
)
def test_a_mistake_names_its_place_and_its_fix(described, text, message):
    with pytest.raises(InputError, match=f"mine.toml.*{message}"):
        described(text)


@given(VALUES)
def test_a_curve_meets_its_keys_and_stays_between_them(values):
    keys = np.array(values)
    times = np.arange(8 * len(keys) - 7) / 8
    curve = through_keys(np.arange(len(keys), dtype=float), keys[:, None], times)[:, 0]
    before, after = keys[np.floor(times).astype(int)], keys[np.ceil(times).astype(int)]
    assert np.all(curve >= np.minimum(before, after) - 1e-9)
    assert np.all(curve <= np.maximum(before, after) + 1e-9)


@given(VALUES)
def test_dropping_keys_keeps_the_curve_within_tolerance(values):
    curve = np.array(values)
    kept = needed_keys(curve[:, None], 0.5)
    assert np.abs(np.interp(np.arange(len(curve)), kept, curve[kept]) - curve).max() <= 0.5
