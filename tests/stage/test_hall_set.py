import math

import numpy as np
import pytest
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.base.geometry import turned
from affect_stage.scenery.auditorium import plan
from affect_stage.scenery.auditorium.hall import hall

EYES = np.array([0, 0, 1.66])
DOWN = 0, 0, -1


@pytest.fixture(params=plan.ROWS)
def size(request):
    return request.param


@pytest.fixture
def ray(blender, size):
    """From a place in a direction, the distance to the hall and the normal there."""
    from affect_stage.stage.sets import add_scenery

    blender.ops.wm.read_factory_settings(use_empty=True)
    add_scenery(hall(size), blender.context.scene.collection)
    graph = blender.context.evaluated_depsgraph_get()

    def ray(start, towards):
        hit, place, normal, *_ = blender.context.scene.ray_cast(graph, start, towards / np.linalg.norm(towards))
        return math.dist(start, place) if hit else math.inf, np.array(normal)

    return ray


def test_no_sky_shows_and_the_speaker_sees_the_painted_side_of_everything(ray, size):
    directions = np.random.default_rng(0).normal(size=(4000, 3))
    for start in (EYES, np.add(plan.seats(size)[-1].place, (0, 0, 1.2))):
        assert max(ray(start, towards)[0] for towards in directions) < 40
    assert np.mean([ray(EYES, towards)[1] @ towards < 0 for towards in directions]) > 0.998


def test_each_listener_has_a_floor_and_a_cushion_and_is_seen_by_the_speaker(ray, size):
    for seat in plan.seats(size):
        assert ray(np.add(seat.place, (0, 0, 1)), DOWN)[0] == approx(1, abs=0.005)
        face = np.add(seat.place, (*turned(0, -0.42, seat.yaw_deg), 1.15))
        assert ray(face, DOWN)[0] == approx(1.15 - 0.45, abs=0.005)
        assert ray(EYES, face - EYES)[0] > math.dist(EYES, face)


def test_nothing_hides_a_display_and_its_case_lies_just_behind_it(ray):
    for panel in (plan.SCREEN, plan.LECTERN_SCREEN, plan.LECTERN_STRIP, plan.TIMER):
        for place in (panel.centre, *np.reshape(panel.corners(-0.02), (4, 3))):
            assert 0.003 < ray(EYES, place - EYES)[0] - math.dist(EYES, place) < 0.1


def test_the_stage_is_flat_and_clear_but_for_lectern_and_timer(ray):
    for place in np.random.default_rng(0).uniform(-1, 1, (500, 2)) * plan.STAGE_RADIUS_M:
        furniture_m = min(math.dist(place, panel.centre[:2]) for panel in (plan.LECTERN_SCREEN, plan.TIMER))
        if math.hypot(*place) < plan.STAGE_RADIUS_M and furniture_m > 0.45:
            assert ray((*place, 2.5), DOWN)[0] == approx(2.5, abs=0.005)


def test_a_hall_is_few_objects_and_light_enough_for_a_headset(size):
    parts = hall(size).parts
    assert len(parts) == 6 and sum(len(part.triangles) for part in parts) < 80_000


def test_an_unknown_size_is_refused():
    with pytest.raises(InputError, match="Did you mean 'large'"):
        hall("lage")
