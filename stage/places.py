"""A scene's sets, of which one is shown at a time."""

from collections.abc import Sequence
from pathlib import Path

import bpy
import numpy as np

from ..scenes.definition import Layout, Place
from .character_keys import key_channels
from .own_set import add_own_set
from .sets import add_scenery


class Places:
    def __init__(self, layout: Layout, set_file: str, collection: bpy.types.Collection) -> None:
        """The user's `set_file` takes the place of the layout's own set."""
        self._places, self.shown = {"": Place(), **layout.places}, ""
        before = set(collection.all_objects)
        if set_file:
            add_own_set(Path(set_file), collection)
        else:
            add_scenery(layout.scenery(), collection)
        own = [one for one in collection.all_objects if one not in before and not one.hide_render]
        self._parts = {
            name: add_scenery(place.scenery(), collection) if place.scenery else own
            for name, place in self._places.items()
        }
        self._homes = {part: part.location.copy() for parts in self._parts.values() for part in parts}
        if layout.places:
            self._arrange()

    def show(self, name: str) -> None:
        if name != self.shown and name in self._places:
            self.shown = name
            self._arrange()

    def bake(self, names: Sequence[str]) -> None:
        """A place for each frame, from 1."""
        for part, home in self._homes.items() if len(self._places) > 1 else ():
            states = {name: (part not in self._parts[name], *self._shift(part, name)) for name in self._places}
            hidden, x, y = np.array([states[name] for name in names], float).T
            channels = {("location", 0): home.x - x, ("location", 1): home.y - y}
            key_channels(part, channels | dict.fromkeys((("hide_viewport", 0), ("hide_render", 0)), hidden), 0.001)

    def _shift(self, part: bpy.types.Object, name: str) -> tuple[float, float]:
        return (0.0, 0.0) if part.parent else self._places[name].origin

    def _arrange(self) -> None:
        for part, home in self._homes.items():
            x, y = self._shift(part, self.shown)
            part.hide_viewport = part.hide_render = part not in self._parts[self.shown]
            part.location = home.x - x, home.y - y, home.z
