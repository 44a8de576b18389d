import itertools
import math

import numpy as np
import pytest
from pytest import approx

from affect_stage.base.geometry import angle_off, turned, yaw_towards
from affect_stage.clips import seat
from affect_stage.scenery.classroom import plan
from affect_stage.scenery.classroom.room import classroom

EYES = np.array([0, 0, 1.65])
DOWN = 0, 0, -1


def behind(place, metres, z):
    return np.array((*np.add(place[:2], turned(0, -metres, place[2])), z))


FACES = [behind(place, 0.27, 1.15) for place in plan.PLACES.values()]


@pytest.fixture
def ray(blender):
    """From a place in a direction, the distance to the room and the normal there."""
    from affect_stage.stage.sets import add_scenery

    blender.ops.wm.read_factory_settings(use_empty=True)
    add_scenery(classroom(), blender.context.scene.collection)
    graph = blender.context.evaluated_depsgraph_get()

    def ray(start, towards):
        hit, place, normal, *_ = blender.context.scene.ray_cast(graph, start, towards / np.linalg.norm(towards))
        return math.dist(start, place) if hit else math.inf, np.array(normal)

    return ray


def test_no_gap_shows_and_the_teacher_sees_the_painted_side_of_everything(ray):
    directions = np.random.default_rng(0).normal(size=(3000, 3))
    for start in (EYES, (-2.9, 2.6, 1.65)):
        assert max(ray(start, towards)[0] for towards in directions) < 40
    assert np.mean([ray(EYES, towards)[1] @ towards < 0 for towards in directions]) > 0.998


def test_each_pupil_has_the_chair_and_desk_that_the_clips_assume(ray):
    for name in dir(seat):
        assert not name.endswith("_M") or getattr(plan, name, getattr(seat, name)) == approx(getattr(seat, name))
    for place in plan.PLACES.values():
        for metres, height in ((seat.SEAT_BEHIND_M, seat.SEAT_HEIGHT_M), (seat.DESK_EDGE_M - 0.01, seat.DESK_HEIGHT_M)):
            assert ray(behind(place, metres, 1), DOWN)[0] == approx(1 - height, abs=0.003)
        assert math.hypot(*behind(place, seat.DESK_EDGE_M - seat.DESK_DEPTH_M, 0)) < plan.RADIUS_M


def test_the_teacher_and_the_observer_see_every_face(ray):
    for eye in (EYES, np.array(plan.OBSERVER.position)):
        assert all(ray(eye, face - eye)[0] > math.dist(eye, face) for face in FACES)
    bearings = [yaw_towards(*face[:2]) for face in FACES]
    assert min(abs(one - other) for one, other in itertools.combinations(bearings, 2)) > 10
    assert all(angle_off(*plan.OBSERVER.angles[:2], plan.OBSERVER.position, head) < 28 for head in (EYES, *FACES))


def test_the_room_is_few_objects_and_light_enough_for_a_headset():
    parts = classroom().parts
    assert len(parts) <= 6 and sum(len(part.triangles) for part in parts) < 10_000
