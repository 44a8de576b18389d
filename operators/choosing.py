"""Lets the participant answer a story's menu: by controller, head, mouse or number key."""

import bpy

from ..base.intent import HapticCue
from ..base.observation import Observation
from ..base.pointing import Triggers
from ..stage.menu import Menu
from ..stage.pages.stand import Beam
from .asking import DEAF_S
from .displays import Display


class Chooser:
    def __init__(self, menu: Menu, collection: bpy.types.Collection) -> None:
        self.menu, self._beams = menu, (Beam(collection), Beam(collection))
        self._triggers, self.open_s = Triggers(), 0.0

    def frame(self, display: Display, sample: Observation, seconds: float, *, is_open: bool) -> int | None:
        """The choice made in this frame."""
        if not is_open:
            if self.open_s:
                self._triggers, self.open_s, self.menu.pointed_at = Triggers(), 0.0, None
                for beam in self._beams:
                    beam.show(None, 0.0)
            return None
        pointing, self.open_s = display.pointing(), self.open_s + seconds
        met = {ray.source: self.menu.met_by(ray) for ray in pointing.rays}
        for beam, ray in zip(self._beams, (*pointing.rays, None, None), strict=False):
            beam.show(ray, met[ray.source][1] if ray else 0.0)
        aimed = {source: choice for source, (choice, _) in met.items() if choice is not None}
        self.menu.pointed_at, pulled = next(reversed(aimed.values()), None), self._triggers.pulled(sample)
        if pointing.press.isdigit():
            return int(pointing.press) - 1
        if self.open_s < DEAF_S or not (pulled or pointing.press == "click"):
            return None
        if (choice := aimed.get(pulled, aimed.get("head", aimed.get("mouse")))) is not None and pulled:
            display.buzz(HapticCue(pulled, 0.0, 0.5), 0.0)
        return choice
