import random

import numpy as np
import pytest
from pytest import approx

from affect_stage.base.intent import ClipPlay, Gaze, Intent, Posture
from affect_stage.behaviour.dog import Dog
from affect_stage.clips.dogs.builtin import dog_index
from affect_stage.clips.dogs.contexts import DOG_CONTEXTS, POSES
from affect_stage.dogs.kennel import DOGS
from affect_stage.dogs.skeleton import BONES, LEGS
from affect_stage.emotion_model.mood import Mood

TICK_S = 1 / 90
PAWS = [BONES.index(leg + "Paw") for leg in LEGS]
GLAD, AFRAID = Mood(0.5, 0.5, 0.5), Mood(-0.5, 0.5, -0.5)
EACH_IN_A_MOOD = [("retriever", Mood(0, 0, 0)), ("beagle", GLAD), ("dalmatian", AFRAID)]


class Walked:
    """A dog's mind, and its body on the stage."""

    def __init__(self, blender, name, mood):
        from affect_stage.stage.dog import DogCharacter

        self.dog = Dog("", DOGS[name], (0, 0, 0), mood, dog_index(), random.Random(1))
        self.body, self.layer = DogCharacter(name, blender.context.collection), blender.context.view_layer
        self.rest = np.array([self.body.rig.data.bones[bone].head_local for bone in BONES])
        self.body.meshes[0].hide_viewport = True

    def joints(self, intent=None):
        if intent:
            self.body.apply(intent)
        self.layer.update()
        rig = self.body.rig.evaluated_get(self.layer.depsgraph)
        return np.array([rig.matrix_world @ rig.pose.bones[bone].head for bone in BONES])

    def play(self, seconds):
        return np.array([self.joints(self.dog.step(TICK_S, [])) for _ in range(round(seconds / TICK_S))])

    def lowest_skin(self, intent):
        self.body.meshes[0].hide_viewport = False
        self.body.vanish(False)
        self.joints(intent)
        vertices = self.body.meshes[0].evaluated_get(self.layer.depsgraph).data.vertices
        vertices.foreach_get("co", points := np.empty(3 * len(vertices), np.float32))
        return points[2::3].min()

    def slides(self, joints):
        """How far a paw moves in each of its stays on the ground."""
        paws, slides = joints[:, PAWS], []
        down = paws[..., 2] < self.rest[PAWS, 2] + 0.002
        steps = np.linalg.norm(np.diff(paws[..., :2], axis=0), axis=2)
        for own, stays in zip(steps.T, (down[1:] & down[:-1]).T, strict=True):
            slides += np.bincount(np.cumsum(~stays)[stays], own[stays])[np.unique(np.cumsum(~stays)[stays])].tolist()
        return np.array(slides)


@pytest.mark.parametrize(("name", "mood"), EACH_IN_A_MOOD)
def test_paws_stay_planted_through_gaits_turns_and_changes_of_speed(blender, name, mood):
    walked = Walked(blender, name, mood)
    dog, joints, gaits = walked.dog, [], set()
    for right, ahead, gait in [
        (0, 9, "walk"),
        (0, 9, "trot"),
        (0, 30, "run"),
        (9, -4, "run"),
        (9, 0, "walk"),
        (0, 2, "sniff"),
    ]:
        dog.go(dog.x + right, dog.y + ahead, gait)
        joints.append(walked.play(2))
        gaits.add(dog.context)
    dog.turn_to(dog.x, dog.y - 5)
    slides = walked.slides(np.concatenate([*joints, walked.play(3)]))
    print(f"{name}: {len(slides)} stays, mean {1000 * slides.mean():.2f} mm, worst {1000 * slides.max():.1f} mm")
    assert gaits == {"dog_walk", "dog_trot", "dog_run", "dog_track"} and abs(dog.bearing_to(dog.x, dog.y - 5)) < 15
    assert len(slides) > 80 and slides.mean() < 0.001 and slides.max() < 0.02


@pytest.mark.parametrize(("name", "mood"), EACH_IN_A_MOOD)
def test_it_goes_from_pose_to_pose_without_a_jolt_or_a_slide(blender, name, mood):
    walked, joints = Walked(blender, name, mood), []
    walked.play(0.2)
    for pose in ("sit", "beg", "lie", "bow", "sniff", "dig", "scratch", "petted", "hurt", "stand"):
        walked.dog.stay(pose)
        joints.append(walked.play(2.5))
        assert walked.dog.pose == pose
    jolts, slides = (
        np.linalg.norm(np.diff(np.concatenate(joints), 2, axis=0), axis=2),
        walked.slides(np.concatenate(joints)),
    )
    print(f"{name}: worst jolt {1000 * jolts.max():.0f} mm, worst slide {1000 * slides.max():.1f} mm")
    assert jolts.max() < 0.05 and slides.max() < 0.02


@pytest.mark.parametrize("name", DOGS)
def test_no_clip_sinks_into_the_floor_and_no_pose_floats(blender, name):
    walked = Walked(blender, name, Mood(0, 0, 0))
    assert {context for clip in dog_index() for context in clip.contexts} == set(DOG_CONTEXTS)
    for clip in dog_index():
        plays = [ClipPlay(clip.name, clip.seconds * share, 1.0) for share in (0.1, 0.45, 0.7)]
        lowest = [walked.lowest_skin(Intent("", 0, 0, 0, (one,), Gaze((0, 9, 0)), {}, Posture())) for one in plays]
        # A hurt beagle's lower ear is hidden under its head.
        assert min(lowest) > (-0.05 if clip.name == POSES["hurt"] else -0.02), clip.name
        assert clip.root_motion or max(lowest) < 0.005, clip.name


def test_tail_ears_head_and_gait_show_the_mood(blender):
    tail, ear, head = (BONES.index(bone) for bone in ("Tail4", "LeftEarTip", "Head"))
    seen = []
    for mood in (GLAD, Mood(-0.5, -0.5, -0.5)):
        walked = Walked(blender, "retriever", mood)
        walked.dog.attend((0.0, 9.0, 0.6))
        joints = walked.play(3)[90:]
        walked.dog.go(0, 20)
        walked.play(2)
        ears_apart = np.linalg.norm(joints[:, ear] - joints[:, BONES.index("RightEarTip")], axis=1).mean()
        seen.append(
            (
                joints[:, tail, 2].mean(),
                np.ptp(joints[:, tail, 0]),
                ears_apart,
                joints[:, head, 2].mean(),
                walked.dog.moving_m_s,
            )
        )
    assert (np.subtract(*seen) > (0.2, 0.1, 0.01, 0.1, 0.3)).all(), seen


@pytest.mark.parametrize("name", DOGS)
def test_the_mouth_is_where_the_core_takes_it_to_be_and_reaches_the_ground(blender, name):
    walked = Walked(blender, name, Mood(0, 0, 0))
    grip, walked.dog.is_carrying = BONES.index(walked.body.grip), True
    walked.dog.attend((0.5, 3.0, 1.6))
    assert np.linalg.norm(walked.play(1)[-1, grip] - walked.dog.mouth) < 0.08
    walked.dog.act("pick_up")
    assert walked.play(Dog.GRAB_S)[-1, grip] == approx((0, walked.dog.reach_m, 0.04), abs=0.03)


def test_a_dog_that_has_just_been_put_somewhere_is_in_its_pose_at_once(blender):
    walked = Walked(blender, "beagle", Mood(0, 0, 0))
    walked.play(0.5)
    walked.dog.put(3, 3, 90)
    walked.dog.stay("hurt")
    assert walked.play(TICK_S)[0, BONES.index("Chest"), 2] < 0.15 and walked.dog.pose == "hurt"


def test_a_bake_shows_what_the_run_showed(blender):
    walked = Walked(blender, "dalmatian", GLAD)
    walked.dog.go(2, 2, "trot")
    intents = [walked.dog.step(1 / 30, []) for _ in range(60)]
    live = [walked.joints(intent) for intent in intents]
    walked.body.bake(intents, 30)
    for frame in (1, 17, 60):
        blender.context.scene.frame_set(frame)
        assert walked.joints() == approx(live[frame - 1], abs=0.004)
    assert walked.joints(intents[0]) == approx(live[0], abs=0.004)
