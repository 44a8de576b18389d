"""Fades: a black shell round the eyes. A headset draws no overlay of ours, so it is an object like any other."""

from itertools import product

import bpy
import numpy as np

from ..base.intent import FadeCue
from ..base.observation import Head
from .meshes import fill_triangles

_RADIUS_M = 0.3
"""Wide enough for both eyes, and for a head that has moved since it was sampled."""


class Veil:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self.cue = FadeCue()
        self.darkness = 0.0
        self._shell = bpy.data.objects.new("Fade", bpy.data.meshes.new("Fade"))
        corners = _RADIUS_M * np.concatenate((np.eye(3), -np.eye(3)))
        fill_triangles(self._shell.data, corners, np.array(list(product((0, 3), (1, 4), (2, 5)))))
        self._black = bpy.data.materials.new("Fade")
        self._shell.data.materials.append(self._black)
        self._shell.scale, self._shell.display.show_shadows = (0.0, 0.0, 0.0), False
        collection.objects.link(self._shell)

    def show(self, time_s: float, view: Head | None) -> None:
        if (darkness := self.cue.darkness_at(time_s)) != self.darkness:
            self.darkness = darkness
            self._black.diffuse_color = 0.0, 0.0, 0.0, 1.0 - (1.0 - darkness) ** 2.2  # Even steps to the eye.
            self._shell.scale = (float(darkness > 0.0),) * 3
        if darkness and view:
            self._shell.location = view.position
