"""Everybody in every outfit, as built and as Blender shows them."""

import itertools

import bpy
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree
from mathutils.kdtree import KDTree
from PIL import Image
from pytest import approx

from affect_stage.base.errors import InputError
from affect_stage.cast.body import load_body
from affect_stage.cast.model import load_meshes
from affect_stage.cast.roster import BUILT_IN, EXTRAS, OUTFITS, ROSTER
from affect_stage.clips.builtin import builtin_index
from affect_stage.stage.character import Character
from affect_stage.stage.people import add_person

DRESSED = [*itertools.product(ROSTER, OUTFITS), *itertools.product(EXTRAS, OUTFITS[1:])]
QUADS = 17_500
DETAILED = {("man", "casual"): 21_500}


def piece(mesh, name):
    """Its picture, and which quads show it."""
    number = [picture.stem for picture in mesh.pictures].index(name)
    return mesh.pictures[number], mesh.picture_of_quad == number


def usual_colour(mesh, name):
    path, chosen = piece(mesh, name)
    with Image.open(path) as picture:
        pixels = np.asarray(picture)[::-1]
    columns, rows = (mesh.uvs[chosen].mean(axis=1) * pixels.shape[1::-1]).astype(int).T
    return np.median(pixels[rows, columns], axis=0)


@pytest.mark.parametrize(("name", "outfit"), DRESSED)
def test_a_person_is_light_whole_and_on_the_floor(blender, name, outfit):
    person = add_person(name, bpy.context.scene.collection, outfit)
    assert sum(len(mesh.data.polygons) for mesh in person.meshes) <= DETAILED.get((name, outfit), QUADS)
    assert not any(mesh.data.validate() for mesh in person.meshes)
    assert all(image.packed_file and image.size[0] for image in bpy.data.images if image.name.startswith(name))
    heights = [vertex.co.z for vertex in person.body.data.vertices]
    assert min(heights) == approx(0, abs=0.002)
    assert max(heights) == approx(BUILT_IN[name].height_m, abs=0.06)
    assert person.rig.data.bones["mixamorig:LeftEye"].head_local.z == approx(BUILT_IN[name].eye_height_m, abs=0.01)


def test_an_unknown_outfit_is_refused_and_leaves_nothing(blender, belongings):
    before = belongings()
    with pytest.raises(InputError, match=r"unknown outfit 'formel'\. Did you mean 'formal'"):
        add_person("woman", bpy.context.scene.collection, "formel")
    assert belongings() == before


@pytest.mark.parametrize("name", ROSTER)
def test_outfits_differ_at_a_glance(name):
    tops = [usual_colour(load_meshes(name, outfit)[1], "top") for outfit in OUTFITS]
    assert all(np.linalg.norm(one - other) > 30 for one, other in itertools.combinations(tops, 2))


@pytest.mark.parametrize("name", ROSTER)
def test_the_body_that_clips_are_fitted_to_holds_every_outfit(name):
    vertices = load_body(name).vertices
    known = KDTree(len(vertices))
    for number, vertex in enumerate(vertices.tolist()):
        known.insert(vertex, number)
    known.balance()
    for outfit, garment in itertools.product(OUTFITS, ("top", "trousers", "shoes")):
        mesh = load_meshes(name, outfit)[1]
        worn = mesh.vertices[np.unique(mesh.quads[piece(mesh, garment)[1]])]
        assert max(known.find(vertex)[2] for vertex in worn.tolist()) < 0.001


@pytest.mark.parametrize("name", ROSTER)
def test_a_full_smile_leaves_the_skin_under_the_eyes_whole(name):
    """The socket's dark lining faces inwards, so from before it would be seen from behind."""
    face, eye = load_meshes(name)[0], load_body(name).head_of("LeftEye")
    smile = {"mouthSmileLeft": 1.0, "cheekSquintLeft": 1.0, "eyeSquintLeft": 0.6}
    moved = face.vertices + sum(weight * face.shapes[face.shape_names.index(shape)] for shape, weight in smile.items())
    skin = BVHTree.FromPolygons(moved.tolist(), face.quads[piece(face, "head")[1]].tolist())
    for across, down in itertools.product(np.linspace(-0.01, 0.01, 11), np.linspace(0.007, 0.016, 10)):
        normal = skin.ray_cast(eye + np.array([across, -0.1, -down]), (0, 1, 0))[1]
        assert normal.y < 0, (across, down)


@pytest.mark.parametrize("name", ROSTER)
def test_every_pair_of_shoes_has_the_same_heel_and_toe(name):
    bodies = [load_meshes(name, outfit)[1].vertices for outfit in OUTFITS]
    soles = [vertices[vertices[:, 2] < 0.02, 1] for vertices in bodies]
    assert np.ptp([(sole.min(), sole.max()) for sole in soles], axis=0) == approx(0, abs=0.002)


@pytest.mark.parametrize("name", ["sergeant", "medic", "soldier"])
def test_peacekeepers_wear_light_blue_on_their_heads(name):
    red, green, blue = usual_colour(load_meshes(name)[1], "headwear")
    assert blue > green > red and blue > 170


def test_an_extra_is_fitted_to_a_seated_clip_when_it_is_asked_for(blender):
    index = [clip for clip in builtin_index() if clip.name in ("idle_neutral", "sit_down")]
    boy = Character(BUILT_IN["boy"], bpy.context.scene.collection, "formal", index)
    assert {"idle_neutral", "sit_down"} <= {track.name for track in boy.rig.animation_data.nla_tracks}
