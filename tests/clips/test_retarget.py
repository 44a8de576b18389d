import dataclasses
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from affect_stage import InputError
from affect_stage.cast.body import load_body
from affect_stage.clips.quaternions import from_matrices, to_matrices
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.clips.retarget.capture import capture
from affect_stage.clips.retarget.fit import fit
from affect_stage.clips.retarget.mapping import NEEDED, check_map, guess_map
from affect_stage.clips.retarget.motion import Motion, Rig
from affect_stage.clips.retarget.playable import keyed, seems_to_loop, travel_of
from affect_stage.clips.rotations import about, unit
from affect_stage.clips.standard import BONES, MAIN_BONES, OFFSETS, PARENTS
from affect_stage.clips.take import Take, sampled

TRUNK = ("Hips", "Spine", "Spine1", "Spine2", "Neck", "Head")
LIMBS = ("UpLeg", "Leg", "Foot", "ToeBase", "Shoulder", "Arm", "ForeArm", "Hand")
# A family's trunk, its limbs, and how it spells a limb on either side.
NAMINGS = {
    "Mixamo": ("mixamorig7:{}", " ".join(TRUNK), " ".join(LIMBS), "Left{}", "Right{}"),
    "Unreal": (
        "{}",
        "pelvis spine_01 spine_02 spine_03 neck_01 head",
        "thigh calf foot ball clavicle upperarm lowerarm hand",
        "{}_l",
        "{}_r",
    ),
    "Rigify": (
        "DEF-{}",
        "spine spine.001 spine.002 spine.003 spine.004 spine.006",
        "thigh shin foot toe shoulder upper_arm forearm hand",
        "{}.L",
        "{}.R",
    ),
    "VRM": (
        "J_Bip_{}",
        "C_Hips C_Spine C_Chest C_UpperChest C_Neck C_Head",
        "UpperLeg LowerLeg Foot ToeBase Shoulder UpperArm LowerArm Hand",
        "L_{}",
        "R_{}",
    ),
    "3ds Max Biped": (
        "Bip001 {}",
        "Pelvis Spine Spine1 Spine2 Neck Head",
        "Thigh Calf Foot Toe0 Clavicle UpperArm Forearm Hand",
        "L {}",
        "R {}",
    ),
    "CMU": (
        "{}",
        "root lowerback upperback thorax lowerneck head",
        "femur tibia foot toes clavicle humerus radius wrist",
        "l{}",
        "r{}",
    ),
    "Biovision": (
        "{}",
        "Hips Chest Chest2 Chest3 Neck Head",
        "Hip Knee Ankle Toe Collar Shoulder Elbow Wrist",
        "Left{}",
        "Right{}",
    ),
}


def t_posed(take, names=MAIN_BONES):
    """The take on the standard skeleton itself."""
    rest = {"Hips": np.array((0, 0, 0.925))}
    for bone in MAIN_BONES[1:]:
        rest[bone] = rest[PARENTS[bone]] + OFFSETS[bone]
    parents = (-1, *(MAIN_BONES.index(PARENTS[bone]) for bone in MAIN_BONES[1:]))
    joints = take.joints()
    turns, heads = (np.array([part(bone) for bone in MAIN_BONES]) for part in (take.turn, joints.get))
    return Motion(Rig("test", tuple(names), parents, np.array(list(rest.values()))), take.seconds, turns, heads)


def apart(one, other):
    theirs = other.joints()
    return max(np.abs(place - theirs[bone]).max() for bone, place in one.joints().items() if bone in MAIN_BONES)


@pytest.mark.parametrize("family", NAMINGS)
def test_each_family_is_known_by_its_names(family, walk):
    prefix, trunk, limbs, *sides = NAMINGS[family]
    names = [
        prefix.format(name)
        for name in (*trunk.split(), *(side.format(limb) for side in sides for limb in limbs.split()))
    ]
    assert guess_map(t_posed(walk, names).rig) == (family, dict(zip(MAIN_BONES, names, strict=True)))


@given(st.permutations(range(len(MAIN_BONES))), st.floats(-180, 180))
def test_a_rig_with_no_names_is_known_by_its_structure(walk, numbers, yaw):
    names = [f"node{number}" for number in numbers]
    rig = t_posed(walk, names).rig
    found = guess_map(dataclasses.replace(rig, heads=rig.heads @ about(2, yaw)))
    assert found.bones == dict(zip(MAIN_BONES, names, strict=True))


@settings(max_examples=12)
@given(st.sampled_from([0.01, 1, 2.54, 100]), st.sampled_from([0, -90]), st.sampled_from([12, 24, 120]))
def test_units_up_axis_and_rate_do_not_matter(walk, scale, tilt, fps):
    motion, turn = t_posed(walk), about(0, tilt)
    places = np.linspace(0, walk.frames - 1, round(walk.seconds * fps) + 1)
    resampled = t_posed(
        Take(
            walk.seconds,
            unit(sampled(walk.trimmed(0, walk.seconds).turns, places)),
            sampled(walk.hips, places),
            sampled(walk.soles, places),
        )
    )
    rig = dataclasses.replace(motion.rig, heads=motion.rig.heads @ turn.T * scale)
    found = capture(Motion(rig, walk.seconds, turn @ resampled.turns @ turn.T, resampled.heads @ turn.T * scale))
    assert found.frames == walk.frames and apart(found, capture(motion)) < (0.05 if fps < 30 else 0.002)


def test_an_a_pose_and_a_t_pose_give_the_same_take(walk, downloads):
    assert apart(capture(read_bvh(downloads / "stroll.bvh")), capture(t_posed(walk))) < 0.04


def test_a_t_pose_before_the_take_is_dropped(walk):
    motion = t_posed(walk)
    turns = np.concatenate([np.broadcast_to(np.eye(3), (len(MAIN_BONES), 1, 3, 3)), motion.turns], axis=1)
    heads = np.concatenate([motion.rig.heads[:, None], motion.heads], axis=1)
    assert apart(capture(Motion(motion.rig, walk.seconds + 1 / 30, turns, heads)), capture(motion)) < 1e-6


def test_a_four_legged_rig_and_a_bad_map_are_refused(walk):
    rig = t_posed(walk).rig
    heads = rig.heads.copy()
    for number, bone in enumerate(MAIN_BONES):
        if not re.search("Leg|Foot|Toe", bone):
            heads[number] = about(0, 85) @ (heads[number] - heads[0]) + heads[0]
    with pytest.raises(InputError, match="four-legged"):
        check_map(dataclasses.replace(rig, heads=heads), guess_map(rig).bones)
    with pytest.raises(InputError, match="no bone was found for Hips"):
        check_map(rig, {bone: bone for bone in NEEDED[1:]})
    with pytest.raises(InputError, match="lie at one point"):
        check_map(rig, {bone: bone for bone in NEEDED} | {"LeftLeg": "LeftFoot"})


def test_on_another_body_limbs_point_the_same_way_and_planted_feet_stay(walk):
    posed, joints = fit(walk, load_body("woman")), walk.joints()
    for upper, lower in (("Arm", "ForeArm"), ("ForeArm", "Hand"), ("UpLeg", "Leg"), ("Leg", "Foot")):
        ours, theirs = (
            posed.joint("Left" + lower) - posed.joint("Left" + upper),
            joints["Left" + lower] - joints["Left" + upper],
        )
        assert np.degrees(np.arccos((unit(ours) * unit(theirs)).sum(axis=1).clip(-1, 1))).mean() < 5
    flat = (walk.soles[:, 0, :, 2].max(axis=1) < 0.005) & (np.arange(walk.frames) < walk.frames / 2)
    assert flat.sum() > 5 and np.ptp(posed.joint("LeftFoot")[flat], axis=0).max() < 0.02


def test_travel_is_found_in_the_hips_or_else_under_the_feet(walk):
    passed = np.outer(np.linspace(0, 1, walk.frames), walk.hips[-1] - walk.hips[0])
    in_place = dataclasses.replace(walk, hips=walk.hips - passed, soles=walk.soles - passed[:, None, None])
    travelled, treadmill = travel_of(walk), travel_of(in_place)
    assert travelled.root_motion[-1] == approx((0, -passed[-1, 1], 0), abs=0.01) and len(travelled.footfalls_s) == 2
    assert treadmill.root_motion[-1] == approx(travelled.root_motion[-1], abs=0.08)


def test_a_loop_is_closed_at_its_seam(walk):
    part = walk.trimmed(0, 0.7 * walk.seconds)
    assert seems_to_loop(walk) and not seems_to_loop(part)
    for keys in keyed(part, load_body("man"), 1.0, loop=True).keys.values():
        assert min(np.abs(keys[0, 1:] - sign * keys[-1, 1:]).max() for sign in (1, -1)) < 1e-6


def test_mirroring_swaps_sides_and_trimming_keeps_its_span(walk):
    mirrored = walk.mirrored().joints()
    assert mirrored["LeftHand"] == approx(walk.joints()["RightHand"] * (-1, 1, 1))
    assert walk.trimmed(0.2, 0.7).hips[[0, -1]] == approx(walk.hips[[6, 21]], abs=1e-6)
    with pytest.raises(InputError, match="Choose a span inside it"):
        walk.trimmed(0.5, 9)


@given(st.tuples(*[st.floats(-1, 1)] * 4).filter(lambda turn: sum(map(abs, turn)) > 0.1))
def test_any_rotation_survives_being_a_matrix(turn):
    turn = unit(np.array(turn))
    assert abs(from_matrices(to_matrices(turn)) @ turn) == approx(1)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.replace(".", ","),
        lambda text: "Exported on Monday\n" + text.replace("JOINT", "joint").replace("Frames: ", "FRAMES:"),
        lambda text: re.sub(r"\n\t*\{", " {", text),
    ],
)
def test_a_bvh_reads_however_it_was_saved(saved, downloads, write):
    clean = read_bvh(downloads / "stroll.bvh")
    found = read_bvh(write(saved((downloads / "stroll.bvh").read_text("utf-8")), "a.bvh"))
    assert found.rig.bones == clean.rig.bones and np.array_equal(found.heads, clean.heads)
    assert {bone.partition(":")[2] for bone in clean.rig.bones} >= set(BONES)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-2000], r"line \d+: the file is cut off in frame"),
        (lambda text: text[:900], r"line \d+: .*(cut off|Export)"),
        (lambda text: "hello", "no skeleton"),
        (lambda text: re.sub(r"Frames: \d+", "Frames: 0", text), "no motion"),
        (lambda text: re.sub(r"Frames: \d+", "Frames: 99999999", text), "limit"),
        (lambda text: text[:-8] + " oops\n", r"line \d+: "),
        (lambda text: "HIERARCHY\nROOT a\n{\n" + "JOINT b\n{\n" * 2000, "limit of 1000 bones"),
    ],
)
def test_a_bad_bvh_is_refused_by_file_and_line(damage, message, downloads, write):
    with pytest.raises(InputError, match=rf"a\.bvh.*{message}"):
        read_bvh(write(damage((downloads / "stroll.bvh").read_text("utf-8")), "a.bvh"))


@given(st.floats(0, 0.4), st.integers(0, 30), st.text("{}\n -.9eEndJOINT", max_size=6))
def test_damage_to_a_bvh_is_read_or_refused_in_one_line(downloads, write, where, gone, added):
    text = (downloads / "stroll.bvh").read_text("utf-8")
    at = int(where * len(text))
    try:
        take = capture(read_bvh(write(text[:at] + added + text[at + gone :], "a.bvh")))
    except InputError as error:
        assert "a.bvh" in str(error) and "\n" not in str(error)
    else:
        assert np.isfinite(take.turns).all() and np.isfinite(take.hips).all()
