"""Deforms a light figure with a few matrix products."""

from itertools import pairwise

import numpy as np

from ...cast.arrays import Floats
from .figures import Figure


class Skin:
    """A pose is a table with three columns: four rows a bone, and then three for each shape of the face."""

    def __init__(self, figure: Figure) -> None:
        count = len(figure.vertices)
        points = np.column_stack((figure.vertices, np.ones(count)))
        skinned = (figure.weights[:, :, None] * points[:, None]).reshape(count, -1)
        basis = np.hstack((skinned, figure.shapes.reshape(count, -1))).astype(np.float32)
        self._posed = np.empty((count, 3), np.float32)
        self._flat = self._posed.ravel()
        self._blocks = []
        self._is_a_shift = np.zeros((basis.shape[1], 1), np.float32)
        self._is_a_shift[3 : skinned.shape[1] : 4] = 1.0
        for start, end in pairwise((0, *figure.blocks.tolist())):
            rows = np.flatnonzero(basis[start:end].any(axis=0))
            self._blocks.append((np.ascontiguousarray(basis[start:end, rows]), rows, self._posed[start:end]))

    def shift_by(self, offset: Floats) -> Floats:
        """Added to a pose, it moves the whole figure."""
        return self._is_a_shift * offset

    def posed(self, pose: Floats) -> Floats:
        """Flat, and good until the next call."""
        for basis, rows, out in self._blocks:
            np.dot(basis, pose.take(rows, 0), out)
        return self._flat
