"""A picture of many posed figures in rows and columns. Each is a frozen copy, so one rig a person serves them all."""

import math
from pathlib import Path

import bpy  # isort: skip  (The bpy module must be loaded before bmesh can be found.)
import bmesh  # type: ignore[import-not-found, unused-ignore]
from mathutils import Matrix, Vector

from ..base.errors import AffectStageError, InputError
from ..base.intent import Intent
from ..clips.builtin import builtin_index
from ..clips.contexts import DESK
from ..clips.store import stored_clips
from ..dogs.kennel import DOGS
from .card import Card, Shape, box
from .character import Character
from .dog import DogCharacter
from .look import apply_look, load_daylight
from .stool import desk_mesh, stool_mesh

BACKGROUND = (0.8, 0.82, 0.85)
_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG"}
_LOOKING_DOWN = math.radians(6.0)
_VIEW = Matrix.Rotation(math.pi, 4, "Z") @ Matrix.Rotation(math.pi / 2.0 - _LOOKING_DOWN, 4, "X")
_MASK_FROM_EYES_M, _MASK_RADII_M = (0.0, 0.028, -0.028), (0.079, 0.078, 0.112)


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: a sheet is a picture, so end its name in .png or .jpg.")
    return _FORMATS[path.suffix.lower()]


class FigureSheet:
    """The camera looks along -Y, so a figure with a yaw of 0 faces it."""

    def __init__(self, columns: int, rows: int, cell_m: tuple[float, float], width: int, floor_m: float = 0.12) -> None:
        """`floor_m` is how far above the bottom of its cell a figure stands."""
        self._columns, self._rows, self._cell_m, self._floor_m = columns, rows, cell_m, floor_m
        self._wings = bpy.data.scenes.new("Posing")
        self._characters: dict[tuple[str, frozenset[str]], Character | DogCharacter] = {}
        self._copies: list[bpy.types.Object] = []
        self._shapes: list[Shape] = []
        self.scene = scene = bpy.data.scenes.new("Sheet")
        apply_look(scene, load_daylight(bpy.context.preferences))
        scene.world = bpy.data.worlds.new("Sheet")
        scene.world.color = BACKGROUND
        scene.render.resolution_x = width
        scene.render.resolution_y = round(width * rows * cell_m[1] / (columns * cell_m[0]))
        scene.camera = bpy.data.objects.new("Sheet", bpy.data.cameras.new("Sheet"))
        camera = scene.camera.data
        camera.type, camera.sensor_fit, camera.ortho_scale = "ORTHO", "HORIZONTAL", columns * cell_m[0]
        scene.camera.matrix_world = _VIEW @ Matrix.Translation((0.0, 0.0, 10.0))
        scene.collection.objects.link(scene.camera)
        self._card = Card("Labels", scene.collection)
        self._card.object.matrix_world = _VIEW @ Matrix.Translation((0.0, 0.0, 2.0))
        self._stool, self._desk, self._mask = stool_mesh(), desk_mesh(), _mask()

    def add(
        self, member: str, intent: Intent, row: int, column: int, seated: bool = False, masked: bool = False
    ) -> None:
        """Somebody who plays a desk clip gets a seat and a desk unasked."""
        playing = {play.name for play in (*intent.clips, *intent.layers)}
        at_desk = any(clip.name in playing and set(DESK) & set(clip.contexts) for clip in builtin_index())
        seated = seated or at_desk
        character, layer = self._character(member, playing), self._wings.view_layers[0]
        character.apply(intent._replace(face={}) if masked else intent)
        layer.update()
        across, bottom = self._place(row, column)
        middle = Matrix.Rotation(math.radians(intent.yaw_deg), 4, "Z") @ Vector((0.0, -0.2 if seated else 0.0, 0.0))
        to_cell = Matrix.Translation(
            _VIEW @ Vector((across, bottom + self._floor_m, 0.0)) - Vector((intent.x, intent.y, 0.0)) - middle
        )
        for part in character.parts:
            posed = part.evaluated_get(layer.depsgraph)
            self._show(bpy.data.meshes.new_from_object(posed), to_cell @ posed.matrix_world)
        rig = character.rig.evaluated_get(layer.depsgraph)
        if seated:
            self._show(self._stool.copy(), to_cell @ rig.matrix_world)
        if at_desk:
            self._show(self._desk.copy(), to_cell @ rig.matrix_world)
        if masked:
            bones = {bone.name.rpartition(":")[2]: bone for bone in rig.pose.bones}
            eyes = (bones["LeftEye"].bone.head_local + bones["RightEye"].bone.head_local) / 2.0
            head = bones["Head"].matrix @ bones["Head"].bone.matrix_local.inverted()
            self._show(self._mask.copy(), to_cell @ rig.matrix_world @ head @ Matrix.Translation(eyes))

    def heading(self, row: int, text: str) -> None:
        """At the top left of a row, under a rule."""
        half, top = self._columns * self._cell_m[0] / 2.0, self._place(row - 1, 0)[1]
        self._shapes += [
            box(-half, top - 0.012, half, top, "track"),
            self._card.text(text, 0.05 - half, top - 0.24, 0.26, "ground"),
        ]

    def caption(self, row: int, column: int, text: str, above_m: float, size: float, colour: str = "ground") -> None:
        across, bottom = self._place(row, column)
        self._shapes.append(self._card.text(text, across, bottom + above_m, size, colour, align=0.5))

    def render(self, path: Path) -> None:
        """Writes the picture, and empties the sheet for the next."""
        render = self.scene.render
        render.image_settings.file_format, render.image_settings.quality = picture_format(path), 88
        render.use_file_extension, render.filepath = False, str(path.resolve())
        self._card.draw(self._shapes, _VIEW)
        try:
            bpy.ops.render.render(write_still=True, scene=self.scene.name)
        except RuntimeError as error:
            raise AffectStageError(f"{path} could not be written. Choose a folder that you may write to.") from error
        bpy.data.batch_remove([*self._copies, *(copy.data for copy in self._copies)])
        self._copies, self._shapes = [], []

    def _character(self, member: str, playing: set[str]) -> Character | DogCharacter:
        """With their stored clips and these, so that none is fitted that the sheet does not show."""
        if member in DOGS:
            if (key := (member, frozenset[str]())) not in self._characters:
                self._characters[key] = DogCharacter(member, self._wings.collection)
            self._characters[key].vanish(False)  # It appears afresh, with no memory of where its paws were.
            return self._characters[key]
        names = frozenset((*stored_clips(member), *playing))
        if (member, names) not in self._characters:
            index = [clip for clip in builtin_index() if clip.name in names]
            self._characters[member, names] = Character(member, self._wings.collection, index=index)
        return self._characters[member, names]

    def _place(self, row: int, column: int) -> tuple[float, float]:
        """The middle of a cell's bottom edge."""
        return (column + 0.5 - self._columns / 2.0) * self._cell_m[0], (self._rows / 2.0 - row - 1.0) * self._cell_m[1]

    def _show(self, mesh: bpy.types.Mesh, place: Matrix) -> None:
        self._copies.append(bpy.data.objects.new(mesh.name, mesh))
        self._copies[-1].matrix_world = place
        self.scene.collection.objects.link(self._copies[-1])


def _mask() -> bpy.types.Mesh:
    """A blank oval that covers the face and leaves the way that the head is held to be seen."""
    shape, place = bmesh.new(), Matrix.LocRotScale(_MASK_FROM_EYES_M, None, _MASK_RADII_M)
    bmesh.ops.create_icosphere(shape, subdivisions=3, radius=1.0, matrix=place)
    for face in shape.faces:
        face.smooth = True
    return _painted("Mask", shape, (0.45, 0.45, 0.47))


def _painted(name: str, shape: bmesh.types.BMesh, colour: tuple[float, float, float]) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    shape.to_mesh(mesh)
    shape.free()
    mesh.materials.append(bpy.data.materials.new(name))
    mesh.materials[0].diffuse_color = (*colour, 1.0)
    return mesh
