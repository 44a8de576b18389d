"""Puts a cast member into a collection, whether built in or a library's."""

import bpy

from ..base.errors import InputError
from ..cast.body import Body, load_body, read_body
from ..cast.roster import CastMember
from ..clips.library import Library
from .people import Person, add_person, add_rig
from .people_shadow import add_contact_shadows


def add_member(
    member: CastMember, collection: bpy.types.Collection, outfit: str, library: Library | None
) -> tuple[Body, Person]:
    if member.imported and library:
        body = load_own_body(library, member.name)
        return body, add_own_person(library, member.name, body, collection)
    return load_body(member.name), add_person(member.name, collection, outfit)


def load_own_body(library: Library, name: str) -> Body:
    path = library.cast_file(name, ".npz")
    try:
        return read_body(path)
    except Exception:  # numpy and zipfile have many ways to say that a file is damaged.
        raise InputError(f"{path}: missing or damaged. Import the character again.") from None


def own_meshes(library: Library, name: str) -> list[bpy.types.Mesh]:
    path, libraries = library.cast_file(name, ".blend"), set(bpy.data.libraries)
    try:
        with bpy.data.libraries.load(str(path.resolve()), link=False) as (found, wanted):
            wanted.meshes = found.meshes
    except OSError:
        raise InputError(f"{path}: missing, damaged or saved by a newer Blender. Import the character again.") from None
    for emptied in set(bpy.data.libraries) - libraries:
        bpy.data.libraries.remove(emptied)
    return list(wanted.meshes)


def add_own_person(library: Library, name: str, body: Body, collection: bpy.types.Collection) -> Person:
    meshes = own_meshes(library, name)
    rig = add_rig(name, body, collection)
    shown = [bpy.data.objects.new(f"{name} skin", mesh) for mesh in meshes]
    for part in shown:
        part.parent = part.modifiers.new("Armature", "ARMATURE").object = rig
    shadows = add_contact_shadows(rig)
    for part in (*shown, *shadows):
        collection.objects.link(part)
    shown.sort(key=lambda part: part.data.shape_keys is None)
    return Person(rig, shown[0], shown[-1], shadows)
