"""Shows a Page to the participant on any display, and tells what they chose."""

import math
import uuid
from collections.abc import Sequence

import bpy
from mathutils import Matrix

from ..base.geometry import Vec3, angle_off
from ..base.intent import HapticCue
from ..base.observation import Head, Observation
from ..base.page import BACK, Page
from ..base.pointing import Pointing, Ray, Triggers
from ..stage.cameras import head_matrix
from ..stage.ownership import owned_by, remove_owned
from ..stage.pages.layout import HEIGHT, NEXT, PREVIOUS, WIDTH, Button, Layout, footer_picture
from ..stage.pages.shaping import missing_characters
from ..stage.pages.stand import METRES_A_PIXEL, Stand
from .displays import Display

__all__ = ["BACK", "NEXT", "PREVIOUS", "Asker", "prepare"]

DEAF_S = 0.3
"""A new sheet takes no click or trigger for so long, or a double click would answer two questions."""
_DISTANCE_M, _BELOW_THE_EYES_DEG = 1.6, 5.0
_OUT_OF_SIGHT_DEG, _NEAREST_M, _FARTHEST_M, _PATIENCE_S = 60.0, 0.5, 3.0, 3.0
_LEAFING = {"back": (BACK, PREVIOUS), "previous": (PREVIOUS,), "next": (NEXT,)}


def prepare(pages: Sequence[Page]) -> str:
    """Opens the pages' fonts and draws their figures, which would stall a headset. Gives the characters in no font."""
    for page in (page for page in pages if page.figure):
        Layout(page, keys=False).picture(0)
    texts = (
        text for page in pages for text in (*page[:2], *page.choices, page.footer, page.back, page.hint, *page.ends)
    )
    return missing_characters("a" + "".join(texts))


class Asker:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self._owner = uuid.uuid4().hex
        with owned_by(self._owner):
            self._stand = Stand(collection)
        self._page: Page | None = None
        self._layout: Layout | None = None
        self._sheet = 0
        self._buttons: list[Button] = []
        self._footer: str | None = None
        self._shown_s = self._unseen_s = 0.0
        self._triggers = Triggers()

    @property
    def is_listening(self) -> bool:
        """The page has been up for long enough to take a click or a trigger."""
        return self._layout is not None and self._shown_s >= DEAF_S

    def ask(self, page: Page | None) -> None:
        """It shows from the next frame. The same page, or one that differs in its footer alone, stays as it is."""
        if page is None or self._page is None or page._replace(footer="") != self._page._replace(footer=""):
            self._layout, self._buttons = None, []
        if page is None and self._page is not None:
            self._stand.put(None)
        self._page = page

    def frame(self, display: Display, sample: Observation, seconds: float) -> int | None:
        """The index of the choice made in this frame, or BACK. Call it after the display's `sample` and `follow`."""
        if self._page is None:
            return None
        pointing = display.pointing()
        if pointing.view is None:
            self._stand.show_pointers(())
            self._triggers = Triggers()
            return None
        self._shown_s += seconds
        self._keep_in_sight(pointing.view, pointing.window, sample.teleported, seconds)
        if self._page.footer != self._footer:
            self._footer = self._page.footer
            self._stand.paint_footer(footer_picture(self._footer))
        if self._layout is None:
            self._layout = Layout(self._page, keys=pointing.window is not None)
            self._turn_to(0)
            pointing = pointing._replace(press="")
        aimed = {ray: self._button_at(ray) for ray in pointing.rays} if self._buttons else {}
        self._stand.show_pointers([(ray, button.box if button else None) for ray, button in aimed.items()])
        pulled = self._triggers.pulled(sample)
        button = self._keyed(pointing.press) or (self._pressed(pointing, aimed, pulled) if self.is_listening else None)
        if button is None:
            return None
        if pulled:
            display.buzz(HapticCue(pulled, 0.0, 0.5), 0.0)
        if button.answer in (NEXT, PREVIOUS):
            self._turn_to(self._sheet + (1 if button.answer == NEXT else -1))
            return None
        self._shown_s = 0.0
        return button.answer

    def place_of(self, answer: int) -> Vec3 | None:
        """The middle of a choice's button in the scene, or of BACK, NEXT or PREVIOUS. None if it is not shown now."""
        return next((self._stand.point(*one.box.middle) for one in self._buttons if one.answer == answer), None)

    def remove(self) -> None:
        self._page, self._layout, self._buttons = None, None, []
        remove_owned(self._owner)

    def _turn_to(self, sheet: int) -> None:
        assert self._layout is not None
        self._sheet, self._buttons, self._shown_s = sheet, self._layout.buttons(sheet), 0.0
        self._triggers = Triggers()
        self._stand.paint(self._layout.picture(sheet))

    def _keep_in_sight(self, view: Head, window: tuple[float, float] | None, teleported: bool, seconds: float) -> None:
        """It stands still, and comes back only to someone who has turned or walked away from it."""
        yaw, pitch, _ = view.angles or (0.0, 0.0, 0.0)
        if (middle := self._stand.middle) and not teleported:
            # Someone who looks down at their hands has not turned away.
            is_ahead = angle_off(yaw, pitch if window else 0.0, view.position, middle) < _OUT_OF_SIGHT_DEG
            is_seen = is_ahead and _NEAREST_M < math.dist(view.position, middle) < _FARTHEST_M
            self._unseen_s = 0.0 if is_seen else self._unseen_s + seconds
            if is_seen or (self._unseen_s < _PATIENCE_S and self._layout):
                return
        scale = 1.0
        if window:
            room = min(window[0] / WIDTH, window[1] / HEIGHT)
            scale = 0.94 * 2 * room * _DISTANCE_M / METRES_A_PIXEL
        facing = head_matrix(Head(view.position, (yaw, pitch if window else -_BELOW_THE_EYES_DEG, 0.0)))
        self._stand.put(facing @ Matrix.Translation((0.0, 0.0, -_DISTANCE_M)) @ Matrix.Scale(max(scale, 0.1), 4))
        self._shown_s = self._unseen_s = 0.0

    def _button_at(self, ray: Ray) -> Button | None:
        pixel = self._stand.pixel(ray)
        return next((button for button in self._buttons if pixel and button.holds(*pixel)), None)

    def _keyed(self, press: str) -> Button | None:
        answers = _LEAFING.get(press, ())
        return next((one for one in self._buttons if press and (one.key == press or one.answer in answers)), None)

    def _pressed(self, pointing: Pointing, aimed: dict[Ray, Button | None], pulled: str) -> Button | None:
        if pointing.press == "click":
            return next(iter(aimed.values()), None)
        if pulled and pointing.window:
            # Space, Enter or a raised hand points at nothing, so it can only go on where there is one way on.
            onwards = [button for button in self._buttons if button.answer not in (BACK, PREVIOUS)]
            return onwards[0] if len(onwards) == 1 else None
        return next((button for ray, button in aimed.items() if pulled and ray.source in (pulled, "head")), None)
