"""Takes simulated participants through a protocol, with no window. Their answers are random, and mean nothing."""

import dataclasses
import random
from collections.abc import Callable
from pathlib import Path

from ...base.progress import show_progress
from ...session.headless import run_headless
from ...session.recording import Recording
from ...session.setup import Setup
from ..protocols.protocol import QUESTIONNAIRE, Protocol
from ..summary import write_summary
from .folder import Participant, StudyFolder
from .sitting import Sitting

Survey = Callable[[Setup], Setup]


def dry_run(protocol: Protocol, folder: Path, count: int, most_seconds: float | None, survey: Survey) -> StudyFolder:
    """Until the folder holds `count` who have finished, so one that was cut off goes on where it was."""
    study = StudyFolder.for_protocol(folder, protocol, simulated=True)
    for number in range(1, count + 1):
        known = study.folder_of(name := f"sim{number:03}")
        participant = Participant(known) if known else study.admit(protocol, name, resume=False, number=number)
        if participant.status != "complete":
            _sit(Sitting(participant), random.Random(f"{protocol.seed}/dry/{number}"), most_seconds, survey)
        show_progress("Simulated participants", number, count)
    return study


def _sit(sitting: Sitting, chance: random.Random, most_seconds: float | None, survey: Survey) -> None:
    while step := sitting.step:
        if sitting.is_trial_due:
            setup = survey(sitting.setup())
            if most_seconds is not None and most_seconds < setup.settings.duration_s:
                setup = dataclasses.replace(setup, settings=setup.settings.changed({"duration_s": most_seconds}))
            script, folder = step.script or chance.choice(list(setup.scene.participants)), sitting.begin_trial()
            run_headless(setup, folder, None, script, sitting.participant.id)
            write_summary(Recording(folder))
            sitting.end_trial()
            continue
        sitting.wait(sitting.seconds_left)
        is_asked = step.kind == QUESTIONNAIRE and not sitting.asks_to_go_on
        sitting.choose(chance.randrange(len(sitting.page.choices)) if is_asked else 0)
