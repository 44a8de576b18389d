"""Runs a recording's input again, and compares what comes out with what was recorded."""

from ..base.files import damage_in, read_json
from . import files
from .core import Core
from .lines import HEADERS, lines_of, text_of
from .recording import Recording


def differences(recording: Recording) -> list[str]:
    """The first difference in each file. A recording that was cut off is compared as far as it goes."""
    with damage_in(recording.folder):
        core = Core(recording.setup)
    recorded = {name: enumerate(recording.lines(name), 1) for name in files.OUTPUTS}
    found: dict[str, str] = {}

    def compare(name: str, replayed: str) -> None:
        number, line = next(recorded[name], (0, None))
        if line is None and recording.is_complete:
            found.setdefault(name, f"{name} ends early: the replay goes on with {replayed.strip()[:100]}")
        elif line is not None and line.rstrip("\n") != replayed.rstrip("\n"):
            found.setdefault(name, f"{name}, line {number}: {_contrast(line.strip(), replayed.strip())}")

    for name in recorded.keys() & HEADERS.keys():
        compare(name, HEADERS[name])
    for observation in recording.observations():
        if core.world.ended_by:
            found[files.PARTICIPANT] = f"{files.PARTICIPANT} goes on after the replay has ended"
            break
        observation = observation.rounded()
        with damage_in(f"{recording.folder / files.SETUP} or {files.COMMANDS}"):
            frame = core.tick(observation)
        for name, line in lines_of(core, observation, frame):
            if name in recorded:
                compare(name, text_of(line))
    if recording.is_complete:
        for name, rest in recorded.items():
            if extra := next(rest, None):
                found.setdefault(name, f"{name}, line {extra[0]}: the replay ended before this line")
        if (path := recording.folder / files.SUMMARY).exists():
            summary = read_json(path)
            for key, value in core.measures().items():
                if not isinstance(summary, dict) or summary.get(key) != value:
                    found.setdefault(files.SUMMARY, f"{files.SUMMARY}: '{key}' replays as {value}")
    return list(found.values())


def _contrast(recorded: str, replayed: str) -> str:
    first = next((at for at, pair in enumerate(zip(recorded, replayed, strict=False)) if pair[0] != pair[1]), 0)
    start = max(0, first - 40)
    return f"recorded {recorded[start : start + 90]!r}, replayed {replayed[start : start + 90]!r}"
