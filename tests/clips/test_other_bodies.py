"""The solver on the kind of body that users bring: a T pose with dead straight limbs, and a coarse mesh."""

from dataclasses import replace

import numpy as np
import pytest

from affect_stage.cast.body import load_body
from affect_stage.clips.builtin import descriptions
from affect_stage.clips.performance import perform
from affect_stage.clips.rotations import shortest_arc
from affect_stage.clips.solve import solve
from affect_stage.clips.store import solve_clip
from affect_stage.clips.surface import Surface

CLIPS = ("idle_disdainful", "sit_relaxed", "walk_hostile", "sit_down", "wave")


@pytest.fixture(scope="module")
def t_posed():
    body = load_body("man")
    heads, tails, rest, vertices = (each.astype(float) for each in (body.heads, body.tails, body.rest, body.vertices))
    for side, out in (("Left", 1.0), ("Right", -1.0)):
        limbs = {"Arm": "ForeArm", "ForeArm": "Hand", "UpLeg": "Leg", "Leg": "Foot"}
        for part, child in limbs.items():
            chain = body.chain_from(side + part)
            pivot = heads[chain[0]].copy()
            straight = np.array((out, 0.0, 0.0) if "Arm" in part else (0.0, 0.0, -1.0))
            turn = shortest_arc(heads[body.bones.index(side + child)] - pivot, straight)
            for points, own in ((heads, chain), (tails, chain), (vertices, np.isin(body.main_bone, chain))):
                points[own] = pivot + (points[own] - pivot) @ turn.T
            rest[chain] = turn @ rest[chain]
    floor = np.array((0.0, 0.0, vertices[:, 2].min()))
    return replace(body, heads=heads - floor, tails=tails - floor, rest=rest, vertices=vertices - floor)


def test_straight_limbs_bend_as_the_bent_ones_do(t_posed):
    for name in CLIPS:
        performance = perform(descriptions()[name], 12)
        usual, straight = (solve(performance, body, Surface(body), 1.0) for body in (load_body("man"), t_posed))
        for bone, child in (("RightArm", "RightForeArm"), ("LeftForeArm", "LeftHand"), ("LeftUpLeg", "LeftLeg")):
            assert np.abs(usual.joint(child) - straight.joint(child)).max() < 0.06, (name, child)
            # The same joints can be reached with a limb wrung round, which its axes would show.
            axes = [each.turn(bone) @ each.body.rest[each.index[bone]] for each in (usual, straight)]
            assert np.einsum("mij,mij->mj", *axes).min() > np.cos(np.radians(35.0)), (name, bone)


@pytest.mark.parametrize(("every", "stretch"), [(150, (1, 1, 1)), (10**6, (1, 1, 1)), (40, (1.3, 1.3, 0.45))])
def test_a_coarse_or_squat_body_gets_finite_clips(t_posed, every, stretch):
    stretched = {name: getattr(t_posed, name) * stretch for name in ("heads", "tails")}
    body = replace(t_posed, vertices=t_posed.vertices[::every] * stretch, main_bone=t_posed.main_bone[::every])
    body = replace(body, **stretched)
    for name in (*CLIPS, "kneel_down", "fall"):
        solved = solve_clip(descriptions()[name], body, Surface(body), stretch[2])
        assert all(np.isfinite(each).all() for each in (*solved.keys.values(), solved.corrections, solved.places))
        assert np.abs(solved.keys["Hips.location"][:, 1:]).max() < (0.6 if name in CLIPS else 1.0), name
