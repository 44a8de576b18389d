"""Runs a scene with no window, as fast as it can."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ..base.errors import InputError, unknown_name
from ..base.geometry import Vec3, turned
from ..base.observation import TICK_HZ, Command, Observation
from ..base.progress import show_progress
from ..base.tables import plain_name
from ..sensors.scripted import Walker
from ..sensors.trace import SIGNAL, Trace
from .core import Core
from .recorded_talk import RecordedTalk
from .recorder import Recorder, check_free
from .setup import Setup

_PROGRESS_FROM_S = 600
_MENU_HEIGHT_M = 1.9


def scripted(core: Core, name: str) -> Iterator[Observation]:
    setup, actors = core.setup, core.world.actors
    attended, (x, y, yaw) = actors[:1], setup.layout.start
    dx, dy = turned(0.0, 5.0, yaw)
    ahead = x + dx, y + dy, 2.2

    def face() -> Vec3:
        attended[0] = next((actor for actor in actors if actor.is_speaking), attended[0])
        seen = core.world.spotlight() or (ahead if attended[0].is_away else attended[0].eye)
        return (seen[0], seen[1], _MENU_HEIGHT_M) if core.world.menu else seen

    walker = Walker(setup.layout.start, face, lambda: core.world.menu, core.world.surroundings)
    return setup.scene.participants[name](walker, setup.settings)


def run_headless(
    setup: Setup,
    folder: Path,
    trace: Path | None,
    script: str | None,
    participant: str,
    talk: RecordedTalk | None = None,
) -> None:
    if trace and script:
        raise InputError("Give a trace or a script, not both.")
    scripts = setup.scene.participants
    name = plain_name(script) if script is not None else next(iter(scripts))
    if name not in scripts:
        raise unknown_name("script", str(script), scripts)
    check_free(folder)
    rows = Trace(trace) if trace else None
    if rows and (missing := [name for name in setup.settings.signals if name not in rows.signals]):
        raise InputError(
            f"{trace}: no column {SIGNAL}{missing[0]}, which the scene reads. Add it, or clear the setting."
        )
    recorder = Recorder(folder, setup, participant, f"trace {trace.name}" if trace else f"script {name} (simulated)")
    total_s, layout, leash = round(setup.settings.duration_s), setup.layout, setup.layout.new_leash()
    try:
        observations = _ending_with(rows.observations(layout.standpoint)) if rows else scripted(recorder.core, name)
        for seen in talk.added_to(observations, recorder) if talk else observations:
            tick = recorder.tick(leash.hold(seen) if leash else seen).tick
            if not recorder.is_open:
                break
            if total_s >= _PROGRESS_FROM_S and tick and tick % TICK_HZ == 0:
                show_progress("Seconds run", tick // TICK_HZ, total_s)
        if talk:
            with recorder.writing():
                talk.keep(recorder)
    finally:
        recorder.abandon()


def _ending_with(observations: Iterable[Observation]) -> Iterator[Observation]:
    """The last Observation carries the command to end, so that a replay ends in the same tick."""
    rest = iter(observations)
    current = next(rest)
    for following in rest:
        yield current
        current = following
    yield current._replace(commands=(Command("end", "input"),))
