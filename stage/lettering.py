"""Text as triangles. Blender takes milliseconds over a line, so lines are made of letters that it has set once."""

import string
from typing import NamedTuple

import bpy
import numpy as np
from numpy.typing import NDArray

_MOST_LETTERS = 5000
_MARK = "    |"
"""How far a letter pushes this along is its width."""


class Flat(NamedTuple):
    points: NDArray[np.float32]
    """X and y."""
    triangles: NDArray[np.int32]


_LETTERS: dict[str, tuple[Flat, float]] = {}


class Lettering:
    def __init__(self, name: str) -> None:
        self._typesetter = bpy.data.objects.new(name, bpy.data.curves.new(name, "FONT"))
        self._typesetter.data.resolution_u = 3
        self._mark_x = self._set(_MARK).points[:, 0].max()
        self.learn(string.printable)

    def learn(self, text: str) -> None:
        """The first letter of a script reads a font from the disk, which a frame must not wait for."""
        for letter in dict.fromkeys(text):
            self._letter(letter)

    def line(self, text: str) -> Flat:
        """One unit high, from the origin."""
        flats, widths = zip(*map(self._letter, text or " "), strict=True)
        sizes, counts = [len(one.points) for one in flats], [len(one.triangles) for one in flats]
        points = np.concatenate([one.points for one in flats])
        points[:, 0] += np.repeat(np.cumsum((0.0, *widths[:-1])), sizes)
        firsts = np.repeat(np.cumsum((0, *sizes[:-1]), dtype=np.int32), counts)
        return Flat(points, np.concatenate([one.triangles for one in flats]) + firsts[:, None])

    def _letter(self, letter: str) -> tuple[Flat, float]:
        if letter not in _LETTERS:
            if len(_LETTERS) > _MOST_LETTERS:
                _LETTERS.clear()
            shown = " " if letter.isspace() else letter
            _LETTERS[letter] = self._set(shown), float(self._set(shown + _MARK).points[:, 0].max() - self._mark_x)
        return _LETTERS[letter]

    def _set(self, text: str) -> Flat:
        self._typesetter.data.body = text
        mesh = self._typesetter.to_mesh()
        points, corners = np.zeros(3 * len(mesh.vertices), np.float32), np.zeros(len(mesh.loops), np.int32)
        mesh.vertices.foreach_get("co", points)
        mesh.loops.foreach_get("vertex_index", corners)
        self._typesetter.to_mesh_clear()
        return Flat(points.reshape(-1, 3)[:, :2], corners.reshape(-1, 3))
