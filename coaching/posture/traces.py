"""Postures in files: what each row of a trace shows, and the labelled traces of real people."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ...base.errors import InputError
from ...base.joints import JOINT, NAMES, PARENTS, PARENTS_FIRST
from ...base.names import first_free
from ...base.observation import Head
from ...base.postures import POSTURES
from ...sensors.body_track import BRIDGED_S
from ...sensors.frames import Floats
from ...sensors.skeleton_csv import Skeletons
from ...sensors.trace import COLUMNS, HEAD, LEFT, RIGHT, Trace
from .controllers import posture_of_hands
from .features import features_of
from .model import UNSEEN, PostureModel
from .simulated import Examples

_STAND_INS = (
    ("SpineShoulder", {"ShoulderLeft": 0.5, "ShoulderRight": 0.5}),
    ("SpineBase", {"HipLeft": 0.5, "HipRight": 0.5}),
    ("SpineBase", {"SpineMid": 2.3, "SpineShoulder": -1.3}),
    ("Head", {"Neck": 3.0, "SpineShoulder": -2.0}),
    *((f"Wrist{side}", {f"Hand{side}": 0.77, f"Elbow{side}": 0.23}) for side in ("Left", "Right")),
)
"""A lost joint, as a blend of others."""
_HANDS_COLUMNS = [COLUMNS.index(column) for column in (*HEAD, *LEFT, *RIGHT)]
_YAW, _POSTURE = COLUMNS.index("yaw_deg"), COLUMNS.index("posture")


def classify_trace(path: Path, model: PostureModel) -> list[str | None]:
    """For each row a name from POSTURES, or None if it cannot be judged. Nothing is steadied.

    A posture that the file names is passed on only if there is no skeleton: beside one, it is a label.
    """
    trace = Trace(path)
    found = [_posture_of_hands(row) for row in trace.samples]
    if trace.skeletons:
        numbers = model.classify(_bodies(trace.skeletons))
    else:
        numbers = np.nan_to_num(trace.samples[:, _POSTURE], nan=UNSEEN).astype(np.intp)
        if (numbers == UNSEEN).all() and not any(found):
            raise InputError(
                f"{path}: no row shows a posture. Give a skeleton (SpineBase_x and so on), or a head with both hands."
            )
    return [of_hands if number == UNSEEN else POSTURES[number] for number, of_hands in zip(numbers, found, strict=True)]


def labelled_people(paths: Iterable[Path]) -> dict[str, Examples]:
    """A file a person, by the file's name. A folder stands for the CSV files in it."""
    people: dict[str, Examples] = {}
    for file in dict.fromkeys(file.resolve() for path in paths for file in _files(path)):
        people[first_free(file.stem, people.__contains__)] = _labelled(file)
    return people


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.glob("*.[cC][sS][vV]") if not file.name.startswith((".", "unfinished-")))
    if not files:
        raise InputError(f"{path}: holds no CSV file. Record someone in the Posture panel first.")
    return files


def _labelled(path: Path) -> Examples:
    trace = Trace(path)
    if trace.skeletons is None:
        raise InputError(f"{path}, line 1: no skeleton. Give a trace with the columns SpineBase_x and so on.")
    labels, bodies = trace.samples[:, _POSTURE], _bodies(trace.skeletons)
    if np.isnan(labels).all():
        raise InputError(f"{path}: no row is labelled. Name postures in a column `posture`, or record in the panel.")
    usable = np.isfinite(labels) & np.isfinite(features_of(bodies)).all(axis=1)
    if not usable.any():
        raise InputError(f"{path}: no labelled row shows the trunk and both arms. Record this person again.")
    return Examples(bodies[usable], labels[usable].astype(np.intp))


def _bodies(skeletons: Skeletons) -> Floats:
    frames, nobody = list(skeletons.frames()), np.full((len(NAMES), 3), np.nan)
    bodies = np.array([frame.people[0].joints if frame.people else nobody for frame in frames])
    for name, blend in _STAND_INS:
        lost = np.isnan(bodies[:, JOINT[name], 0])
        bodies[lost, JOINT[name]] = sum(share * bodies[lost, JOINT[other]] for other, share in blend.items())
    times, rows = np.array([frame.time_s for frame in frames]), np.arange(len(frames))
    for joint in PARENTS_FIRST[1:]:  # One that was lost just now goes with its parent.
        offsets = bodies[:, joint] - bodies[:, PARENTS[joint]]
        last_seen = np.maximum.accumulate(np.where(np.isnan(offsets[:, 0]), 0, rows))
        bridged = np.isnan(bodies[:, joint, 0]) & (times - times[last_seen] <= BRIDGED_S)
        bodies[bridged, joint] = bodies[bridged, PARENTS[joint]] + offsets[last_seen[bridged]]
    return bodies


def _posture_of_hands(row: Floats) -> str | None:
    places = row[_HANDS_COLUMNS].reshape(3, 3)
    if np.isnan(places).any() or not places.any(axis=1).all():  # Trackers write all zeros for no pose.
        return None
    head, left, right = map(tuple, places.tolist())
    return posture_of_hands(Head(head, None if np.isnan(row[_YAW]) else (row[_YAW], 0.0, 0.0)), left, right)
