import math

import numpy as np
import pytest
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.scenery.locations import LOCATIONS, PROP_NAMES, high_street, meadow, prop, village
from affect_stage.sound.library import SOUND_NAMES

SETS = "village", "high_street", "meadow"
EYES = (0, 0, 1.65)
DOWN = (0, 0, -1)


def box(left, right, near, far, step=0.15):
    return [(x, y) for x in np.arange(left, right + 1e-6, step) for y in np.arange(near, far + 1e-6, step)]


def disc(x, y, radius):
    return [p for p in box(x - radius, x + radius, y - radius, y + radius) if math.dist(p, (x, y)) <= radius]


def away_from(places, others, metres):
    return [place for place in places if all(math.dist(place, other) > metres for other in others)]


WAY_TO_THE_FIELD = [place for x, y in np.linspace((-2, 6), (-5, 17), 12) for place in disc(x, y, 1.5)]
CLEAR = {
    "village": away_from(box(-24, 3, 1, 7.5) + disc(0, 0, 3) + disc(-5, 17, 7) + WAY_TO_THE_FIELD, [village.BAG], 0.45),
    "high_street": box(-4, 4, -3, 3) + box(-27, 27, 3, 6.5) + box(-24.5, 24.5, 6.5, 9.85),
    "meadow": away_from(away_from(box(-7, 7, 2.5, 12.5), meadow.BUSHES, 0.75), [(-1.7, 10.8), (1.7, 10.8)], 0.15),
}


@pytest.fixture(scope="module")
def ray():
    """In a set, from a place in a direction: how far it is to what is hit, and that part's name."""
    import bpy  # noqa: F401  It brings mathutils.
    from mathutils.bvhtree import BVHTree

    trees = {
        name: {
            part.name: BVHTree.FromPolygons(part.vertices.tolist(), part.triangles.tolist())
            for part in LOCATIONS[name].scenery().parts
        }
        for name in SETS
    }

    def ray(name, start, towards):
        hits = ((tree.ray_cast(start, towards)[3], part) for part, tree in trees[name].items())
        return min((hit for hit in hits if hit[0] is not None), default=(math.inf, ""))

    return ray


def is_seen(ray, name, eyes, place):
    return ray(name, eyes, np.subtract(place, eyes))[0] > math.dist(eyes, place)


@pytest.mark.parametrize("name", SETS)
def test_a_set_is_light_enough_for_a_headset(name):
    parts = LOCATIONS[name].scenery().parts
    assert len(parts) <= 6 and sum(len(part.triangles) for part in parts) <= 60_000
    assert sum(file.stat().st_size for file in LOCATIONS[name].asset.folder().iterdir()) < 8e6


@pytest.mark.parametrize("name", SETS)
def test_where_people_go_is_flat_and_clear_and_has_no_obstacle(ray, name):
    assert [(x, y) for x, y in CLEAR[name] if abs(ray(name, (x + 1e-3, y, 2.1), DOWN)[0] - 2.1) > 0.006] == []
    circles = np.array(LOCATIONS[name].obstacles())
    assert (np.linalg.norm(np.array(CLEAR[name])[:, None] - circles[:, :2], axis=2) > circles[:, 2]).all()


@pytest.mark.parametrize("name", SETS)
def test_the_world_has_no_edge(ray, name):
    for towards in np.random.default_rng(0).normal(size=(3000, 3)) * (1, 1, 0.3):
        distance, part = ray(name, EYES, towards)
        assert distance < 82 and (part != "Sky" or towards[2] > 0.02 * np.linalg.norm(towards))


@pytest.mark.parametrize("name", ["village", "meadow"])
def test_what_stands_nearby_is_an_obstacle(ray, name):
    circles = np.array(LOCATIONS[name].obstacles())
    for x, y in box(-11, 11, -6, 10, 0.23):
        distance, part = ray(name, (x, y, 0.7), DOWN)
        if distance < 0.3 and part != "Foliage":
            assert (np.hypot(x - circles[:, 0], y - circles[:, 1]) - circles[:, 2]).min() < 0.2, (x, y)


def test_the_field_and_the_tower_are_seen_and_the_road_leads_out_of_sight(ray):
    assert is_seen(ray, "village", EYES, (-5, 17, 0.2))
    tower = (*village.TOWN, 14)
    assert ray("village", EYES, np.subtract(tower, EYES))[0] == approx(math.dist(EYES, tower), abs=2.5)
    assert not any(is_seen(ray, "village", EYES, (*village.WAY_TO_TOWN[-1], z)) for z in (0.3, 1.5, 2.7))
    assert all(ray("village", (x, y, 3), DOWN)[0] == approx(3) for x, y in village.WAY_TO_TOWN)


@pytest.mark.parametrize(("door_x", "hidden"), [(0, high_street.CHURCH_HIDDEN), (5, high_street.BANK_HIDDEN)])
def test_one_can_walk_through_a_door_and_out_of_sight(ray, door_x, hidden):
    for z in (0.1, 1.0, 2.1):
        assert all(ray("high_street", (door_x + aside, 9, z), (0, 1, 0))[0] > 3 for aside in (-0.75, 0, 0.75))
        assert is_seen(ray, "high_street", (door_x, hidden[1], z), (*hidden[:2], z))
        for x, y in box(-4, 4, -2, 2, 2):
            shoulders = [(hidden[0] + aside, hidden[1], z) for aside in (-0.3, 0.3)]
            assert not any(is_seen(ray, "high_street", (x, y, 1.65), shoulder) for shoulder in shoulders)
    assert ray("high_street", (*hidden[:2], 2), DOWN)[0] == approx(2)


def test_the_shelter_has_a_roof_above_head_height(ray):
    assert all(2.3 <= ray("meadow", (x, y, 0.001), (0, 0, 1))[0] < 2.6 for x, y in box(-1.5, 1.5, 10.8, 13))


def test_each_location_has_a_sound():
    assert {location.ambience for location in LOCATIONS.values()} <= set(SOUND_NAMES)


def bounds(name):
    vertices = np.concatenate([part.vertices for part in prop(name).parts])
    return vertices.min(axis=0), vertices.max(axis=0)


@pytest.mark.parametrize("name", PROP_NAMES)
def test_a_prop_is_light_and_lies_about_its_origin(name):
    low, high = bounds(name)
    assert (low[:2] < 0).all() and (high[:2] > 0).all() and sum(len(p.triangles) for p in prop(name).parts) < 9000


def test_props_stand_on_the_ground_or_hang_from_the_hand():
    for name in ("car", "truck", "helicopter", "stretcher", "storm"):
        assert bounds(name)[0][2] == approx(0, abs=0.01), name
    assert np.ptp(bounds("stretcher"), axis=0)[1] == approx(1.9) and np.ptp(bounds("ticket"), axis=0)[0] == approx(0.25)
    assert bounds("money_bag")[0][2] < -0.4 and bounds("bouquet")[1][2] > 0.25
    assert sum(bounds("rotor"))[:2] == approx(0, abs=1e-4)


def test_an_unknown_prop_is_refused():
    with pytest.raises(InputError, match="helicopter"):
        prop("helicoptor")
