"""Keeps a live run's frames short: it times them, sheds detail when they are late, and tells the recording."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from ..session.frame_cost import FrameCost
from ..session.realtime import RealtimeRun
from ..stage.detail import DETAILS
from ..stage.theatre import Theatre
from .state import STATE


class LivePace:
    def __init__(self, theatre: Theatre) -> None:
        self._theatre, self.rota = theatre, theatre.go_live()
        self.cost = FrameCost(len(DETAILS) - 1 if len(theatre.characters) > 1 or theatre.crowd else 0)
        self._noted = 0

    @contextmanager
    def frame(self, run: RealtimeRun | None, seconds: float) -> Iterator[None]:
        """`seconds` have passed since the last. The cost runs up to the posed meshes, and leaves out drawing."""
        began_s = time.perf_counter()
        self.rota.always = STATE.other_body.avatar if STATE.other_body else ""
        yield
        self._theatre.scene.view_layers[0].update()
        if run is None or run.paused or not run.recorder.is_open:
            return
        is_judged = self.cost.add(time.perf_counter() - began_s, seconds)
        if is_judged or "p99_frame_cost_ms" not in run.recorder.session["live"]:
            run.recorder.session["live"] |= self.cost.facts()
        if self.cost.shed != self._noted:
            self._noted, self.rota.detail = self.cost.shed, DETAILS[self.cost.shed]
            run.note("detail", f"less by {self._noted}" if self._noted else "full", source="stage")
