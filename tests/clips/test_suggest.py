import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from affect_stage.base.assets import PACKAGE_ROOT
from affect_stage.base.errors import InputError
from affect_stage.clips.quaternions import from_matrices
from affect_stage.clips.rotations import X, Y, Z, about
from affect_stage.clips.standard import BONES, PARENTS
from affect_stage.clips.suggest import Suggester, features, reliability
from affect_stage.clips.suggest.evaluation import evaluate, held_out_predictions
from affect_stage.clips.suggest.features import FEATURES
from affect_stage.clips.suggest.performances import performances
from affect_stage.clips.take import Take
from affect_stage.emotion_model.mood import AXES


def march(hertz=1.0, swing=20.0, lean=0.0, nod=0.0, arms_out=10.0, bounce=0.02, heading=0.0, fps=30, seconds=4.0):
    """Angles are in degrees, and `lean` and `nod` go forwards."""
    times = np.linspace(0, seconds, round(seconds * fps) + 1)
    wave, level = np.sin(2 * np.pi * hertz * times), np.ones_like(times)
    posed = {"Hips": about(X, 0 * level), "Spine": about(X, lean * level), "Head": about(X, nod * level)}
    for side, sign in (("Left", 1), ("Right", -1)):
        posed[f"{side}Arm"] = about(X, sign * swing * wave) @ about(Y, sign * (90 - arms_out))
        posed[f"{side}UpLeg"] = about(X, -sign * swing * wave)
    for bone in BONES:
        posed.setdefault(bone, posed.get(PARENTS[bone]))
    turns = from_matrices(about(Z, heading) @ np.stack([posed[bone] for bone in BONES], axis=1))
    hips = np.column_stack([0 * level, 0 * level, 0.92 + bounce * wave**2])
    return Take(seconds, turns, hips, np.zeros((len(times), 2, 2, 3)))


def row(values):
    return dict(zip(FEATURES, values, strict=True))


def test_posture_is_measured_in_degrees_and_metres():
    upright, bowed, open_armed = (
        features(take) for take in (march(swing=0), march(lean=30, nod=40), march(swing=0, arms_out=90))
    )
    assert (upright["slump"], upright["head_pitch"]) == pytest.approx((0, 0), abs=1e-6)
    assert bowed["head_pitch"] == pytest.approx(-40) and 20 < bowed["slump"] < 30
    assert open_armed["openness"] == pytest.approx(2 * (0.18 + 0.27 + 0.26 / 2))


def test_quicker_motion_measures_quicker_and_more_abrupt():
    slow, quick = features(march(hertz=0.4, bounce=0.08)), features(march(hertz=1.1, bounce=0.08))
    assert all(quick[name] > slow[name] + 0.3 for name in ("speed", "jerk", "stride", "bounce"))


@given(st.floats(-180, 180), st.floats(-2, 2))
def test_heading_travel_and_mirroring_change_nothing(heading, metres_a_second):
    take = march(lean=10, nod=15, heading=heading)
    travel = np.linspace(0, take.seconds * metres_a_second, take.frames)[:, None] * (0.6, 0.8, 0) + (5, -3, 0)
    moved = replace(take, hips=take.hips + travel).mirrored()
    assert features(moved) == pytest.approx(features(march(lean=10, nod=15)), abs=1e-5)


@pytest.mark.parametrize("fps", [12, 24, 120])
def test_the_sources_frame_rate_hardly_matters(fps):
    expected, measured = features(march()), features(march(fps=fps).trimmed(0, 4))
    for name, deviation in zip(FEATURES, performances().features.std(axis=0), strict=True):
        assert measured[name] == pytest.approx(expected[name], abs=0.2 * deviation), name


def test_a_single_pose_gets_a_calm_suggestion():
    assert Suggester().suggest(features(march(swing=0, bounce=0, seconds=1 / 30))).pad[1] < 0


def test_with_no_labels_a_trudge_is_sad_and_a_skip_is_glad():
    suggester = Suggester()
    trudge = suggester.suggest(features(march(hertz=0.5, swing=8, lean=20, nod=40, bounce=0.005)))
    skip = suggester.suggest(features(march(hertz=1.3, swing=45, nod=-20, arms_out=35, bounce=0.15)))
    assert max(trudge.pad) < 0 < min(skip.pad)
    assert "head down" in trudge.reasons[0] and "bouncy" in skip.reasons[1]


def test_one_label_moves_its_like():
    labelled, alike, wanted = features(march(nod=30)), features(march(nod=28, hertz=1.05)), (0.8, 0.6, 0.7)
    before, after = Suggester().suggest(alike), Suggester([(labelled, wanted)]).suggest(alike)
    assert max(before.pad) < 0 and after.pad == pytest.approx(wanted, abs=0.25)
    assert "like clips you labelled" in after.reasons[0]


def test_confidence_rises_with_labels_that_agree_and_falls_with_labels_that_clash():
    clip = features(march())
    agreeing, clashing = [(clip, (0.3, 0.3, 0.3))] * 6, [(clip, (1, 1, 1)), (clip, (-1, -1, -1))] * 3
    low, usual, high = (Suggester(examples).suggest(clip).confidence for examples in (clashing, [], agreeing))
    assert low < usual < high


def test_a_users_contrary_rule_is_learnt_and_named():
    table, chance = performances().features, np.random.default_rng(1)
    scores = chance.normal(size=(120, len(FEATURES)))
    clips = [row(values) for values in table.mean(axis=0) + scores * table.std(axis=0)]
    pleasures = np.clip(0.4 * scores[:, FEATURES.index("slump")], -1, 1)
    examples = [(clip, (pleasure, 0, 0)) for clip, pleasure in zip(clips, pleasures, strict=True)]
    errors = []
    for count in (0, 15, 80):
        suggester = Suggester(examples[:count])
        suggestions = [suggester.suggest(clip) for clip in clips[80:]]
        errors.append(np.abs([suggestion.pad[0] for suggestion in suggestions] - pleasures[80:]).mean())
    assert errors[0] > errors[1] > errors[2] and errors[2] < 0.1
    assert suggestions[pleasures[80:].argmax()].reasons[0].startswith("slumped")


@given(st.lists(st.floats(-100, 100), min_size=len(FEATURES), max_size=len(FEATURES)), st.integers(0, 2))
def test_any_motion_gets_a_suggestion_in_range(values, repeats):
    suggestion = Suggester([(row(values), (1, -1, 1))] * repeats).suggest(row(values))
    assert max(map(abs, suggestion.pad)) <= 1 and 0 < suggestion.confidence < 1 and all(suggestion.reasons)


def test_a_broken_measurement_is_refused():
    with pytest.raises(InputError, match="slump could not be measured"):
        Suggester().suggest(features(march()) | {"slump": np.nan})


def test_a_performers_own_labels_never_reach_their_predictions():
    table = performances()
    own = np.array(table.performers) == table.performers[1]
    before = held_out_predictions(table)
    after = held_out_predictions(replace(table, pads=np.where(own[:, None], -table.pads, table.pads)))
    assert np.array_equal(before[own], after[own]) and not np.allclose(before[~own], after[~own])


def test_an_axis_is_reliable_if_the_motion_explains_more_than_a_guess():
    table = performances()
    pitch = table.features[:, FEATURES.index("head_pitch")]
    explained = np.clip((pitch - np.median(pitch)) / 30, -1, 1)
    pads = np.column_stack([explained, explained, np.full_like(pitch, 0.5)])
    pleasure, _, constant = evaluate(replace(table, pads=pads)).values()
    assert pleasure.reliable and pleasure.interval[0] > pleasure.baseline
    assert (constant.accuracy, constant.baseline) == (1, 1) and constant.text.startswith("unreliable")


def test_random_labels_seldom_pass_for_reliable():
    table, chance = performances(), np.random.default_rng(0)
    tables = [replace(table, pads=chance.choice([-0.5, 0.5], table.pads.shape)) for _ in range(10)]
    assert np.mean([axis.reliable for random in tables for axis in evaluate(random).values()]) <= 0.1


def test_an_axis_is_unreliable_if_it_fails_the_evaluation_or_the_motion_is_beyond_it():
    usual = row(np.median(performances().features, axis=0))
    failing = tuple(axis for axis in AXES if reliability()[axis].gain_interval[0] <= 0)
    assert Suggester().suggest(usual).unreliable == failing
    assert Suggester().suggest(usual | {"head_pitch": 89}).unreliable == AXES


def test_only_suggesting_needs_scikit_learn(tmp_path):
    script = f"""
import runpy, sys
package = runpy.run_path({str(PACKAGE_ROOT / "tests" / "conftest.py")!r})["affect_stage"]
from affect_stage.base.errors import AffectStageError
from affect_stage.clips.suggest import Suggester
package.run("proxemics", "recording", seconds=0.1)
assert not {{"sklearn", "scipy"}} & set(sys.modules)
sys.modules["sklearn"] = None
try:
    Suggester()
except AffectStageError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.stdout.startswith("Suggesting needs scikit-learn"), done.stderr
