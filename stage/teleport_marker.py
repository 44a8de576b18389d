"""The ring that shows where a teleport would land: blue where it may, and a cross where it may not."""

import bpy
from mathutils import Matrix

from .card import Card, box, ring

_EIGHTH_TURN = (0.707, 0.707), (-0.707, 0.707)


class TeleportMarker:
    def __init__(self, collection: bpy.types.Collection) -> None:
        self._cards = {True: Card("Teleport", collection), False: Card("No teleport", collection)}
        self._cards[True].draw([ring(0.24, 0.3, "white"), ring(0.0, 0.24, "dominance")], Matrix())
        bars = box(-0.2, -0.035, 0.2, 0.035, "arousal"), box(-0.035, -0.2, 0.035, 0.2, "arousal")
        crossed = [bar._replace(flat=bar.flat._replace(points=bar.flat.points @ _EIGHTH_TURN)) for bar in bars]
        self._cards[False].draw([ring(0.24, 0.3, "arousal"), *crossed], Matrix())
        self._shown: bool | None = True
        self.target: tuple[float, float] | None = None
        """Where it lies, if one may go there."""
        self.show(None, is_allowed=False)

    def enter(self, collection: bpy.types.Collection) -> None:
        for card in self._cards.values():
            if card.object.name not in collection.objects:
                collection.objects.link(card.object)

    def show(self, spot: tuple[float, float] | None, *, is_allowed: bool) -> None:
        self.target = spot if is_allowed else None
        if spot:
            self._cards[is_allowed].object.location = *spot, 0.02
        if (shown := is_allowed if spot else None) != self._shown:
            self._shown = shown
            for kind, card in self._cards.items():
                card.object.scale = (float(kind == shown),) * 3
