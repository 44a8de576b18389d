import math

import numpy as np
import pytest
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.scenery.companion import plan
from affect_stage.scenery.companion.places import PLACES, THING_NAMES, place, thing

DOWN = 0, 0, -1


def grid(left, near, right, far, step=0.2):
    xs, ys = (np.linspace(low, high, round((high - low) / step) + 1) for low, high in ((left, right), (near, far)))
    return [(x, y) for x in xs for y in ys]


def lawn(radius, obstacles, step):
    spots = [spot for spot in grid(-radius, -radius, radius, radius, step) if math.hypot(*spot) <= radius]
    return [spot for spot in spots if all(math.dist(spot, other[:2]) > other[2] + 0.05 for other in obstacles)]


@pytest.fixture(scope="module")
def ray():
    """In a place, from a point in a direction, how far it is to anything but leaves and flowers."""
    import bpy  # noqa: F401  It brings mathutils.
    from mathutils.bvhtree import BVHTree

    trees = {
        name: [
            BVHTree.FromPolygons(part.vertices.tolist(), part.triangles.tolist())
            for part in place(name).parts
            if part.name != "Foliage"
        ]
        for name in PLACES
    }

    def ray(name, start, towards):
        hits = (tree.ray_cast(start, towards)[3] for tree in trees[name])
        return min((hit for hit in hits if hit is not None), default=math.inf)

    return ray


def is_seen(ray, name, eyes, point):
    return ray(name, eyes, np.subtract(point, eyes)) > math.dist(eyes, point)


@pytest.mark.parametrize("name", PLACES)
def test_a_place_is_light_enough_for_a_headset_and_shows_no_void(ray, name):
    parts = place(name).parts
    assert len(parts) <= 5 and sum(len(part.triangles) for part in parts) < 70_000
    assert all(ray(name, (0, 0, 1.65), towards) < 200 for towards in np.random.default_rng(0).normal(size=(3000, 3)))


def test_the_ground_is_flat_and_clear_wherever_people_and_dogs_go(ray):
    door_x, door_y = plan.VET_DOOR
    gate_x, gate_y = plan.PARK_GATE
    gateways = [spot for x in plan.PENS_X for spot in grid(x - 0.4, 1.9, x + 0.4, plan.PEN_FRONT_Y + 1.1)]
    toadstools = {
        spot for spot in lawn(plan.PARK_RADIUS_M, (), 0.3) if abs(math.dist(spot, plan.GROVE[:2]) - 2.25) < 0.2
    }
    walked = {
        "garden": lawn(plan.GARDEN_RADIUS_M, [plan.TABLE], 0.2),
        "shop": grid(*plan.SHOP_FLOOR) + gateways,
        "park": [
            *(set(lawn(plan.PARK_RADIUS_M, plan.PARK_OBSTACLES, 0.3)) - toadstools),
            *grid(gate_x - 0.6, 13, gate_x + 0.6, gate_y + 2),
            *grid(0, plan.ROADSIDE[1], 7, plan.HURT_DOG[1] + 0.6),
        ],
        "vet": grid(*plan.VET_FLOOR) + grid(door_x - 0.45, 2.4, door_x + 0.45, door_y + 2, 0.1),
    }
    for name, spots in walked.items():
        assert [spot for spot in spots if abs(ray(name, (*spot, 1.0), DOWN) - 1.0) > 0.005] == [], name
    assert ray("garden", (*plan.TABLE[:2], 1.0), DOWN) == approx(1.0 - plan.TABLE_TOP_M, abs=0.002)


def test_the_hurt_dog_is_hidden_from_the_whole_park_and_seen_from_the_roadside(ray):
    dog = *plan.HURT_DOG[:2], 0.3
    assert not any(is_seen(ray, "park", (*spot, 1.9), dog) for spot in lawn(plan.PARK_RADIUS_M, (), 0.5))
    assert is_seen(ray, "park", (*plan.ROADSIDE[:2], 1.65), dog)


@pytest.mark.parametrize("name", [name for name in THING_NAMES if name != "pen_gate"])
def test_a_thing_rests_on_the_ground_at_its_radius(name):
    (part,) = thing(name).parts
    assert part.vertices[:, 2].min() == approx(-plan.THING_RADII_M[name], abs=0.001)
    assert part.vertices[:, 0].min() == approx(-part.vertices[:, 0].max(), abs=0.002)


def test_the_gate_fills_its_gap_and_wings_spread_along_x():
    across = thing("pen_gate").parts[0].vertices[:, 0]
    assert (across.min(), across.max()) == approx((0, plan.GATE_WIDTH_M), abs=0.001)
    wide, long, high = np.ptp(thing("butterfly_0").parts[0].vertices, axis=0)
    assert wide > long > high > 0.02


def test_an_unknown_name_is_refused():
    for load in (place, thing):
        with pytest.raises(InputError, match="kennel"):
            load("kennel")
