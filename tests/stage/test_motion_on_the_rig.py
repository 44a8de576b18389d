"""The built-in clips, measured on the rig and the skin as Blender evaluates them.

The clips are shared out among the cast. With AFFECT_STAGE_EVERYONE=1, each is measured on every member, and many
more fades are shared out. An extra is measured in the clips of their part, and the pupils in the desk clips.
"""

import itertools
import math
import os
from dataclasses import replace

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree

from affect_stage.base.geometry import turned
from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.behaviour.mixer import ClipMixer
from affect_stage.cast.roster import BUILT_IN, EXTRAS, PUPILS, ROSTER
from affect_stage.clips.builtin import builtin_index
from affect_stage.clips.contexts import DESK, KNEELING, LISTENING, ON_THE_FLOOR
from affect_stage.clips.seat import (
    BACKREST_M,
    DESK_EDGE_M,
    DESK_HEIGHT_M,
    DESK_THICKNESS_M,
    DESK_WIDTH_M,
    SEAT_BEHIND_M,
    SEAT_DEPTH_M,
    SEAT_HEIGHT_M,
    SEAT_WIDTH_M,
)
from affect_stage.clips.store import load_clips
from affect_stage.emotion_model.mood import Mood
from affect_stage.stage.actions import add_action
from affect_stage.stage.clip_player import ClipPlayer
from affect_stage.stage.people import add_person

EVERYONE = os.environ.get("AFFECT_STAGE_EVERYONE") == "1"
ALL_CLIPS = {clip.name: replace(clip, body_part="full") for clip in builtin_index()}
DESK_CLIPS = {name: clip for name, clip in ALL_CLIPS.items() if set(DESK) & set(clip.contexts)}
CLIPS = {name: clip for name, clip in ALL_CLIPS.items() if name not in DESK_CLIPS}


def in_contexts(*contexts):
    return [name for name, clip in CLIPS.items() if set(contexts) & set(clip.contexts)]


IDLES = in_contexts("idle")
WALKS = in_contexts("walk")
SEATED = in_contexts("sit", *LISTENING)
ON_THE_WAY = ["sit_down", "stand_up"]
LOOKING_ROUND = ("whisper_left", "whisper_right", "sit_restless", "listen_slumped")
FLOORED = in_contexts(*ON_THE_FLOOR)
KNELT = in_contexts(*KNEELING)
STANDING = [name for name, clip in CLIPS.items() if not clip.root_motion and name not in SEATED + ON_THE_WAY + FLOORED]
PARTS = {
    "boy": ["lie", "fall"],
    "sergeant": ["salute", "beat_sharp", "kneel_neutral", "walk"],
    "medic": ["tend", "kneel_down", "kneel_up", "beat_calm"],
    "soldier": ["salute", "run"],
    "bride": ["hold", "cheer", "idle_dependent"],
    "robber": ["threaten", "run"],
    "vet": ["hold", "walk", "idle_bored"],
}
TICK_S = 1 / 90
AHEAD = Gaze((0.0, 0.0, 0.0))
UPRIGHT = Posture()
TRUNK = ("Hips", "Spine", "Spine1", "Spine2", "LeftUpLeg", "RightUpLeg")
ON_THE_GROUND_M = 0.004


class Subject:
    def __init__(self, name, clips=CLIPS):
        self.member = BUILT_IN[name]
        person = add_person(name, bpy.context.scene.collection)
        self.rig = person.rig
        solved = load_clips(name, clips)
        self.player = ClipPlayer(
            self.rig, {each: add_action(ALL_CLIPS[each], solved[each], self.rig) for each in clips}
        )
        self.bones = {bone.name.rpartition(":")[2]: bone for bone in self.rig.pose.bones}
        self.meshes, self.shadow = person.meshes, person.shadows[-1]
        owners, faces = [], []
        for mesh in self.meshes:
            names = [group.name.rpartition(":")[2] for group in mesh.vertex_groups]
            faces += [[len(owners) + corner for corner in face.vertices] for face in mesh.data.polygons]
            owners += [
                names[max(v.groups, key=lambda g: g.weight).group] if v.groups else "" for v in mesh.data.vertices
            ]
        self.trunk_faces = [face for face in faces if all(owners[corner] in TRUNK for corner in face)]
        self.owners = np.array(owners)
        body = person.body.data
        trails = [material.name.endswith(("hair", "skirt")) for material in body.materials]
        trailing = [corner for face in body.polygons if trails[face.material_index] for corner in face.vertices]
        self.owners[len(person.face.data.vertices) + np.array(trailing)] = "loose"
        soles = [v.co.y for mesh in self.meshes for v in mesh.data.vertices if v.co.z < 0.02]
        self.heel_m = max(soles) - self.bones["LeftFoot"].bone.head_local.y - 0.01
        self.show_skin(False)

    def share(self, cases, everyone=EVERYONE):
        peers = list(PUPILS if self.member.name in PUPILS else ROSTER)
        return list(cases) if everyone else list(cases)[peers.index(self.member.name) :: len(peers)]

    def show_skin(self, shown):
        for mesh in self.meshes:
            mesh.hide_viewport = not shown

    def pose(self, *plays, gaze=AHEAD, posture=UPRIGHT, fading=1.0):
        plays = tuple(ClipPlay(*play) for play in plays)
        self.player.apply(Intent("", 0.0, 0.0, 0.0, plays, gaze, {}, posture, fading=fading))
        bpy.context.view_layer.update()

    def joints(self):
        return np.array([(bone.head, bone.tail) for bone in self.bones.values()]).reshape(-1, 3)

    def skin(self):
        parts = []
        for mesh in self.meshes:
            vertices = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
            parts.append(np.zeros(3 * len(vertices), dtype=np.float32))
            vertices.foreach_get("co", parts[-1])
        return np.concatenate(parts).reshape(-1, 3)

    def soles(self):
        """The ground under each heel and ball, carried along by its bone."""
        points = []
        for side, (part, back) in itertools.product(("Left", "Right"), (("Foot", self.heel_m), ("ToeBase", 0.0))):
            bone = self.bones[side + part]
            at_rest = bone.bone.head_local.copy()
            at_rest.y, at_rest.z = at_rest.y + back, 0.0
            points.append(bone.matrix @ bone.bone.matrix_local.inverted() @ at_rest)
        return np.array(points)

    def lowest(self, *bones):
        """Of the skin and clothes of these bones, or of all. Long hair and a hem are stiff, and go into the floor."""
        return self.skin()[np.isin(self.owners, bones) if bones else self.owners != "loose", 2].min()

    def seat_gap(self):
        x, y, z = self.skin().T
        # The rim may press into the back of a thigh or a calf, as a real one does.
        over = (np.abs(x) < SEAT_WIDTH_M / 2) & (np.abs(y - SEAT_BEHIND_M) < SEAT_DEPTH_M / 2 - 0.02)
        return z[over & (z > SEAT_HEIGHT_M - 0.1)].min(initial=np.inf) - SEAT_HEIGHT_M

    def desk_gaps(self):
        """How far the lowest of each part is above the desk's top, and how far the legs are under it."""
        x, y, z = self.skin().T
        # The edge may press into a sleeve or a shirt.
        over = (np.abs(x) < DESK_WIDTH_M / 2) & (y < DESK_EDGE_M - 0.01)
        parts = {part: np.char.find(self.owners, part) >= 0 for part in ("Hand", "Arm", "Spine", "Head", "Leg")}
        gaps = {part: z[over & chosen].min(initial=np.inf) - DESK_HEIGHT_M for part, chosen in parts.items()}
        return gaps | {"Leg": DESK_HEIGHT_M - DESK_THICKNESS_M - z[over & parts["Leg"]].max()}

    def hand_depth(self):
        """How far the deepest joint of a hand is inside the clothed trunk or thighs."""
        trunk = BVHTree.FromPolygons(self.skin().tolist(), self.trunk_faces)
        rays = [(math.cos(step * math.pi / 3), math.sin(step * math.pi / 3), 0.0) for step in range(6)]
        points = [bone.tail for name, bone in self.bones.items() if "Hand" in name or "ForeArm" in name]
        inside = [point for point in points if all(trunk.ray_cast(point, ray)[0] for ray in rays)]
        return max((trunk.find_nearest(point)[3] for point in inside), default=0.0)


@pytest.fixture(scope="module", params=list(ROSTER))
def subject(request):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    return Subject(request.param)


@pytest.fixture
def dressed(subject):
    subject.show_skin(True)
    yield subject
    subject.show_skin(False)


def moments(name, per_second):
    return np.linspace(0.0, ALL_CLIPS[name].seconds, max(8, round(ALL_CLIPS[name].seconds * per_second)) + 1)


def longest_slide(soles):
    """The furthest that any point of (moments, points, 3) gets from where it touched down, while it stays down."""
    slides = [0.0]
    for path in soles.swapaxes(0, 1):
        for down, run in itertools.groupby(path, key=lambda point: point[2] < ON_THE_GROUND_M):
            if down:
                places = np.array(list(run))[:, :2]
                slides.append(np.linalg.norm(places - places[0], axis=1).max())
    return max(slides)


def soles_in_the_world(subject, name):
    path = []
    for time in moments(name, 60 if CLIPS[name].root_motion else 4 if CLIPS[name].loop else 15):
        subject.pose((name, time, 1.0))
        right, forward, yaw = CLIPS[name].root_at(time)
        travel = np.array((right, forward, 0.0)) * subject.member.stride_scale
        path.append([travel + np.array((*turned(-x, -y, yaw), z)) for x, y, z in subject.soles()])
    return np.array(path)


def cross_fade(subject, old, new, start_s, fade_s):
    """Soles in the world and joints on the rig at each tick of a fade, as the mixer of a run plays it."""
    mixer = ClipMixer(CLIPS[old], 0.0)
    mixer.play([(CLIPS[old], 1.0)], TICK_S, 0.0, once=not CLIPS[old].loop)
    mixer.advance(max(start_s, TICK_S), 1.0)
    mixer.play([(CLIPS[new], 1.0)], fade_s, 0.0, once=not CLIPS[new].loop)
    soles, joints, forward = [], [], 0.0
    for _ in range(round(fade_s / TICK_S) + 3):
        subject.pose(*mixer.plays())
        soles.append(subject.soles() - (0.0, forward, 0.0))
        joints.append(subject.joints())
        forward += mixer.advance(TICK_S, 1.0).forward * subject.member.stride_scale
    return np.array(soles), np.array(joints)


def check_fades(subject, fades):
    """A pop is a joint whose step from one tick to the next changes by 3 cm. Hover is the lower foot's height."""
    faults, worst = [], np.zeros(4)
    for fade in subject.share(fades, everyone=False):
        soles, joints = cross_fade(subject, *fade)
        slide, depth = longest_slide(soles), -soles[..., 2].min()
        hover = soles[..., 2].min(axis=1).max()
        jolt = np.linalg.norm(np.diff(joints, 2, axis=0), axis=-1).max()
        worst = np.maximum(worst, (slide, depth, jolt, hover))
        if not (slide < 0.02 and depth < 0.008 and jolt < 0.03 and hover < 0.05):
            faults.append(f"{fade}: slides {slide:.3f}, sinks {depth:.3f}, jolts {jolt:.3f}, hovers {hover:.3f}")
    print("Worst slide, depth, jolt and hover in metres:", worst.round(4))
    assert not faults, "\n".join(faults)


def check_feet(subject, name):
    soles = soles_in_the_world(subject, name)
    assert (soles[..., 2].min(axis=1) < ON_THE_GROUND_M).mean() > (0.5 if name in ("run", "fall") else 0.99), name
    assert longest_slide(soles) < 0.02, name


def check_floor(dressed, name):
    """Knees and backs are soft, and may press further into it than soles."""
    for time in moments(name, 20 if CLIPS[name].root_motion else 8 if name in FLOORED and not CLIPS[name].loop else 0):
        dressed.pose((name, time, 1.0))
        assert dressed.lowest() > (-0.03 if name in FLOORED else -0.008), (name, time)


def check_hands(dressed, name):
    for time in moments(name, 0)[1::2]:
        dressed.pose((name, time, 1.0))
        assert dressed.hand_depth() < 0.01, (name, time)


def check_seam(subject, name):
    seconds, poses = ALL_CLIPS[name].seconds, []
    for time in (seconds - 1 / 90, seconds, 0.0, 1 / 90):
        subject.pose((name, time, 1.0))
        poses.append(subject.joints())
    assert np.abs(poses[1] - poses[2]).max() < 0.001, name
    change_of_speed = np.abs((poses[3] - poses[2]) - (poses[1] - poses[0])).max() * 90
    assert change_of_speed < (2.5 if name == "run" else 0.8 if name in WALKS else 0.4), name


def check_jolts(subject, name):
    poses = []
    for time in moments(name, 15):
        subject.pose((name, time, 1.0))
        poses.append(subject.joints())
    assert np.linalg.norm(np.diff(poses, 2, axis=0), axis=-1).max() * 15**2 < 40.0, name


def paired(names, apart):
    return list(zip(names, names[apart:] + names[:apart], strict=True))


def test_planted_feet_stand_still_in_the_world(subject):
    for name in subject.share(CLIPS):
        check_feet(subject, name)


def test_a_foot_comes_down_at_each_footfall(subject):
    for name in subject.share(CLIPS):
        clip = CLIPS[name]
        assert len(clip.footfalls_s) == (2 if clip.root_motion or name in ("kneel_down", "kneel_up", "fall") else 0), (
            name
        )
        for time in clip.footfalls_s:
            down = []
            for moment in ((time - max(0.08, 0.07 * clip.seconds)) % clip.seconds, time + 0.045 * clip.seconds):
                subject.pose((name, moment, 1.0))
                down.append(subject.soles()[:, 2].reshape(2, 2).min(axis=1) < ON_THE_GROUND_M)
            assert (~down[0] & down[1]).any(), (name, time)


def test_fades_between_standing_clips_and_between_seated_ones(subject):
    pairs = paired(STANDING, 5) + paired(SEATED, 1) + paired(SEATED, 7)
    if EVERYONE:
        pairs = sorted({*pairs, *itertools.permutations(IDLES, 2), *itertools.combinations(SEATED, 2)})
    check_fades(subject, [(old, new, 1.0, 0.8 if CLIPS[old].loop and CLIPS[new].loop else 0.5) for old, new in pairs])


def test_fades_between_walks_at_any_moment_of_the_stride(subject):
    pairs = [pair for apart in (range(1, len(WALKS)) if EVERYONE else (1, 2, 4)) for pair in paired(WALKS, apart)]
    check_fades(subject, [(old, new, CLIPS[old].seconds * (0.17 * n % 1), 0.8) for n, (old, new) in enumerate(pairs)])


def test_setting_off_and_stopping(subject):
    fades = []
    for number, walk in enumerate(WALKS):
        idle = "idle_" + Mood(*CLIPS[walk].pad).octant
        fades.append((idle, walk, 1.0, 0.25))
        fades += [(walk, idle, CLIPS[walk].seconds * ((0.11 * number + third / 3) % 1), 0.25) for third in range(3)]
    check_fades(subject, fades)


def test_sitting_down_and_standing_up(subject):
    sat, stood = (CLIPS[name].seconds - 0.5 for name in ("sit_down", "stand_up"))
    fades = [fade for name in IDLES for fade in ((name, "sit_down", 1.0, 0.5), ("stand_up", name, stood, 0.5))]
    fades += [fade for name in SEATED for fade in (("sit_down", name, sat, 0.5), (name, "stand_up", 1.0, 0.5))]
    check_fades(subject, fades)


def test_steps_turns_and_rising_end_in_the_standing_stance(subject):
    subject.pose(("idle_neutral", 0.0, 1.0))
    standing = subject.soles()
    for name, clip in CLIPS.items():
        if (clip.root_motion and not clip.loop) or name in ON_THE_WAY:
            for time in (0.0, clip.seconds):
                subject.pose((name, time, 1.0))
                assert np.abs(subject.soles() - standing).max() < 0.003, (name, time)


def test_sitting_down_and_standing_up_join_the_two_idles(subject):
    for name, ends in (("sit_down", ("idle_neutral", "sit_neutral")), ("stand_up", ("sit_neutral", "idle_neutral"))):
        for time, idle in zip((0.0, CLIPS[name].seconds), ends, strict=True):
            hips = []
            for play in ((name, time, 1.0), (idle, 4.45, 1.0)):
                subject.pose(play)
                hips.append(subject.bones["Hips"].head.copy())
            assert (hips[0] - hips[1]).length < 0.03, (name, idle)


def test_nothing_sinks_into_the_floor(dressed):
    for name in dressed.share(CLIPS):
        check_floor(dressed, name)


def test_those_who_kneel_or_lie_rest_on_the_floor(dressed):
    knees = [(side + "UpLeg", side + "Leg") for side in ("Left", "Right")]
    for name, parts in (("kneel_neutral", knees), ("tend", knees), ("lie", [TRUNK, ("Head", "loose")])):
        dressed.pose((name, 0.0, 1.0))
        # As on the seat, they are laid down for the loosest of their outfits.
        assert all(dressed.lowest(*bones) < 0.03 for bones in parts), name
    hips, head = (dressed.bones[bone].head for bone in ("Hips", "Head"))
    assert hips.xy.length < 0.12 and head.y > 0.5


def test_kneeling_down_and_rising(subject):
    down, up = (CLIPS[name].seconds - 0.3 for name in ("kneel_down", "kneel_up"))
    fades = [(old, new, 1.0, 0.8) for old, new in itertools.combinations(KNELT, 2)]
    fades += [fade for name in KNELT for fade in (("kneel_down", name, down, 0.5), (name, "kneel_up", 1.0, 0.5))]
    fades += [fade for name in IDLES[::3] for fade in ((name, "kneel_down", 1.0, 0.3), ("kneel_up", name, up, 0.5))]
    check_fades(subject, fades)


def test_a_fall_ends_as_lying_begins(subject):
    poses = []
    for play in (("fall", CLIPS["fall"].seconds, 1.0), ("lie", 0.0, 1.0)):
        subject.pose(play)
        poses.append(subject.joints())
    assert np.abs(poses[0] - poses[1]).max() < 0.002


def test_only_somebody_who_lies_has_a_shadow_under_the_shoulders(subject):
    widths = []
    for name in ("idle_neutral", "kneel_slumped", "lie"):
        subject.pose((name, 0.0, 1.0))
        widths.append(subject.shadow.matrix_world.to_scale().x)
    assert max(widths[:2]) < 0.01 and widths[2] > 0.35
    assert subject.shadow.matrix_world.translation.y > 0.4


def test_a_beat_lands_on_every_whole_second(subject):
    for name in subject.share(in_contexts("beat")):
        seconds, offsets = CLIPS[name].seconds, np.linspace(-0.3, 0.3, 31)
        assert seconds in (2.0, 4.0)
        for stroke in range(int(seconds)):
            heights = []
            for offset in offsets:
                subject.pose((name, (stroke + offset) % seconds, 1.0))
                heights.append(subject.bones["RightHand"].tail.z)
            assert abs(offsets[np.argmin(heights)]) < 0.045 and np.ptp(heights) > 0.04, (name, stroke)


def test_the_seated_rest_on_the_seat(dressed):
    for name in dressed.share([*SEATED, *ON_THE_WAY]):
        for time in moments(name, 8 if name in ON_THE_WAY else 0):
            dressed.pose((name, time, 1.0))
            # A person is seated for the loosest of their outfits, so a close one may clear the seat a little.
            assert -0.015 < dressed.seat_gap() <= (0.03 if name in SEATED else np.inf), (name, time)


def test_loops_have_no_pop_at_the_seam(subject):
    for name in subject.share(name for name, clip in CLIPS.items() if clip.loop):
        check_seam(subject, name)


def test_no_joint_jolts_in_a_clip_that_stays_put(subject):
    for name in subject.share([*STANDING, *SEATED, *ON_THE_WAY, *(name for name in FLOORED if name != "fall")]):
        check_jolts(subject, name)


def test_every_idle_differs_from_every_other_at_all_times(subject):
    limbs = [side + part for side in ("Left", "Right") for part in ("Hand", "ForeArm", "Foot")] + ["Head"]
    poses = {name: [] for name in IDLES}
    for name in IDLES:
        for time in moments(name, 1):
            subject.pose((name, time, 1.0))
            poses[name].append([subject.bones[limb].tail.copy() for limb in limbs])
    for one, other in itertools.combinations(IDLES, 2):
        apart = np.linalg.norm(np.array(poses[one])[:, None] - np.array(poses[other]), axis=-1)
        assert apart.max(axis=-1).min() > 0.1, (one, other)


def test_hands_stay_outside_the_body(dressed):
    for name in dressed.share(CLIPS):
        check_hands(dressed, name)


def test_posture_and_gaze_do_not_push_hands_into_the_body(dressed):
    layers = [(Posture(6, -0.7, 0, 0.7), 20.0), (Posture(-6, 0.7, 0, -0.7), -20.0), (Posture(6, 0.7, 0, 0), -12.0)]
    for name, (posture, yaw) in itertools.product(dressed.share(IDLES), layers):
        dressed.pose((name, 3.0, 1.0), gaze=AHEAD._replace(chest_yaw_deg=yaw), posture=posture)
        assert dressed.hand_depth() < 0.015, (name, posture)


def test_hands_pass_round_the_body_in_a_fade(dressed):
    for old, new in dressed.share(paired(STANDING, 3)):
        dressed.pose((old, 1.0, 0.5), (new, 0.4, 0.5))
        assert dressed.hand_depth() < 0.015, (old, new)


def test_a_steady_blend_keeps_its_feet_down(subject):
    plays = ("idle_exuberant", 1.0, 0.5), ("idle_docile", 1.0, 0.5)
    heights = []
    for fading in (1.0, 0.0):
        subject.pose(*plays, fading=fading)
        heights.append(subject.soles()[:, 2].max())
    assert heights[0] > 0.02 > 0.008 > heights[1]


def test_in_a_steady_blend_the_arms_are_the_leading_clips(subject):
    def forearm():
        chest, bone = subject.bones["Spine2"].matrix, subject.bones["LeftForeArm"]
        return (chest.inverted() @ bone.tail - chest.inverted() @ bone.head).normalized()

    mixer = ClipMixer(CLIPS["idle_neutral"], 0.0)
    mixer.play([(CLIPS["idle_exuberant"], 0.45), (CLIPS["idle_disdainful"], 0.55)], 0.8, 0.1, once=False)
    mixer.advance(1.0, 1.0)
    subject.pose(*mixer.plays(), fading=mixer.fading)
    blended = forearm()
    subject.pose((*mixer.plays()[-1][:2], 1.0))
    assert math.degrees(blended.angle(forearm())) < 12


def test_the_head_faces_forwards_and_talking_hands_stay_near(subject):
    head = subject.bones["Head"]
    for name in subject.share(name for name in CLIPS if name not in ("shake_head", "cower", "doze")):
        for time in moments(name, 4):
            subject.pose((name, time, 1.0))
            sideways = (head.matrix @ head.bone.matrix_local.inverted()).col[0]
            limit_deg = 65.0 if name in LOOKING_ROUND else 18.0
            assert abs(math.degrees(math.atan2(sideways.y, sideways.x))) < limit_deg, (name, time)
            if "talk" in CLIPS[name].contexts:
                for side in ("Left", "Right"):
                    assert subject.bones["Neck"].head.y - subject.bones[side + "Hand"].head.y < 0.4, (name, time)


@pytest.mark.parametrize("name", [name for name in EXTRAS if name not in PUPILS])
def test_an_extra_can_play_their_part(name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    extra = Subject(name, PARTS[name])
    for clip in PARTS[name]:
        check_feet(extra, clip)
    extra.show_skin(True)
    for clip in PARTS[name]:
        check_floor(extra, clip)
        check_hands(extra, clip)


class TestAtTheDesk:
    HANDS_OFF = (
        *("pose_arms_folded", "pose_hands_behind_head", "pose_hugging"),
        *("desk_dependent", "desk_disdainful", "desk_shrug"),
    )

    @pytest.fixture(scope="class", params=PUPILS)
    @staticmethod
    def subject(request):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        return Subject(request.param, DESK_CLIPS)

    def test_a_pupil_is_on_the_chair_and_rests_on_the_desk(self, dressed):
        for name in dressed.share(DESK_CLIPS):
            for time in moments(name, 0):
                dressed.pose((name, time, 1.0))
                gaps, case = dressed.desk_gaps(), (name, time)
                assert -0.015 < dressed.seat_gap() <= (0.1 if name == "pose_pick_me" else 0.03), case
                assert gaps["Arm"] > -0.025 and min(gaps[part] for part in gaps if part != "Arm") > -0.008, (case, gaps)
                assert name in self.HANDS_OFF or name == "pose_drumming" or gaps["Hand"] < 0.025, (case, gaps)
                assert name not in ("desk_doze", "pose_head_down") or 0.03 < gaps["Head"] < 0.06, (case, gaps)
                _, y, z = dressed.skin()[np.isin(dressed.owners, TRUNK)].T
                assert y[z < 0.8].max() < BACKREST_M + 0.02, case
            check_hands(dressed, name)

    def test_desk_clips_are_smooth_and_those_played_once_end_as_they_begin(self, subject):
        subject.pose(("pose_upright", 0.0, 1.0))
        upright = subject.joints()
        for name in subject.share(DESK_CLIPS):
            check_jolts(subject, name)
            if DESK_CLIPS[name].loop:
                check_seam(subject, name)
                continue
            for time in (0.0, DESK_CLIPS[name].seconds):
                subject.pose((name, time, 1.0))
                assert np.abs(subject.joints() - upright).max() < 0.04, (name, time)

    def test_a_blend_of_two_micro_poses_stays_on_the_seat_and_out_of_desk_and_body(self, dressed):
        own = {"micro_pose", dressed.member.name.replace("pupil", "micro_pose")}
        poses = [name for name, clip in DESK_CLIPS.items() if own & set(clip.contexts)]
        assert len(poses) == 9
        for pair in dressed.share(itertools.combinations(poses, 2)):
            dressed.pose(*((name, 1.0, 0.5) for name in pair), fading=0.0)
            assert min(dressed.desk_gaps().values()) > -0.03 and dressed.hand_depth() < 0.015, pair
            assert dressed.seat_gap() > -0.015 and dressed.soles()[:, 2].max() < 0.008, pair
