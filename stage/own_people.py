"""Puts a library's character into a collection."""

import bpy

from ..base.errors import InputError
from ..cast.body import Body, read_body
from ..clips.library import Library
from .people import Person, add_rig
from .people_shadow import add_contact_shadows


def load_own_body(library: Library, name: str) -> Body:
    path = library.cast_file(name, ".npz")
    try:
        return read_body(path)
    except Exception:  # numpy and zipfile have many ways to say that a file is damaged.
        raise InputError(f"{path}: missing or damaged. Import the character again.") from None


def add_own_person(library: Library, name: str, body: Body, collection: bpy.types.Collection) -> Person:
    path, libraries = library.cast_file(name, ".blend"), set(bpy.data.libraries)
    try:
        with bpy.data.libraries.load(str(path.resolve()), link=False) as (found, wanted):
            wanted.meshes = found.meshes
    except OSError:
        raise InputError(f"{path}: missing, damaged or saved by a newer Blender. Import the character again.") from None
    rig = add_rig(name, body, collection)
    shown = [bpy.data.objects.new(f"{name} skin", mesh) for mesh in wanted.meshes]
    for part in shown:
        part.parent = part.modifiers.new("Armature", "ARMATURE").object = rig
    shadows = add_contact_shadows(rig)
    for part in (*shown, *shadows):
        collection.objects.link(part)
    for emptied in set(bpy.data.libraries) - libraries:
        bpy.data.libraries.remove(emptied)
    shown.sort(key=lambda part: part.data.shape_keys is None)
    return Person(rig, shown[0], shown[-1], shadows)
