"""What the arms of simulated people do in each posture. This is the definition that the shipped network learns.

Places are outwards, ahead and up from between the shoulders, so that one description serves either arm.
"""

from collections.abc import Callable

import numpy as np

from ...sensors.frames import Floats
from .features import lengths
from .people import People

Arm = Callable[[People], Floats]
"""Gives three vectors a frame: the elbow, the wrist, and one filled with the odds that the wrist is hidden."""
Arms = Callable[[People], Floats]
"""Gives a row a frame: the left Arm and the right."""


def vectors(*parts: Floats | float) -> Floats:
    return np.stack(np.broadcast_arrays(*parts), axis=-1)


def _pointing(outwards_deg: Floats, raised_deg: Floats) -> Floats:
    """From straight ahead, and from straight down."""
    around, raised = np.radians(outwards_deg), np.radians(raised_deg)
    return vectors(np.sin(around) * np.sin(raised), np.cos(around) * np.sin(raised), -np.cos(raised))


def _shoulder(people: People) -> Floats:
    return vectors(people.shoulder, 0.0, 0.0)


def _arm(elbow: Floats, wrist: Floats, hidden: float = 0.0) -> Floats:
    return np.stack((elbow, wrist, np.full_like(wrist, hidden)), axis=1)


def _by_angles(*ranges: tuple[float, float]) -> Arm:
    """The upper arm's two angles of `_pointing`, and the forearm's."""

    def arm(people: People) -> Floats:
        angles = [people.habit(*limits) for limits in ranges]
        elbow = _shoulder(people) + people.upper_arm[:, None] * _pointing(*angles[:2])
        return _arm(elbow, elbow + people.forearm[:, None] * _pointing(*angles[2:]))

    return arm


def _reaching(people: People, wrist: Floats, elbow_towards: Floats, hidden: float = 0.0) -> Floats:
    upper, fore, span = people.upper_arm[:, None], people.forearm[:, None], wrist - _shoulder(people)
    along, reach = span / lengths(span), np.clip(lengths(span), 0.25 * (upper + fore), upper + fore)
    aside = elbow_towards - along * (elbow_towards * along).sum(axis=1, keepdims=True)
    near = (upper**2 - fore**2 + reach**2) / (2 * reach)
    elbow = along * near + aside / lengths(aside) * np.sqrt(np.maximum(upper**2 - near**2, 0.0))
    return _arm(_shoulder(people) + elbow, _shoulder(people) + along * reach, hidden)


def _lowered(people: People, out: Floats, ahead: Floats, bent_deg: Floats, flare_deg: Floats, hidden: float) -> Floats:
    """The wrist is as low as the elbow's bend lets it be. The elbow points back, or by `flare_deg` outwards."""
    reach = people.arm * np.cos(np.radians(bent_deg / 2))
    down = np.sqrt(np.maximum(reach**2 - (out - people.shoulder) ** 2 - ahead**2, 0.04))
    flare = np.radians(flare_deg)
    return _reaching(people, vectors(out, ahead, -down), vectors(np.sin(flare), -np.cos(flare), 0.0), hidden)


def _hanging(people: People, swing: Floats | float = 0.0) -> Floats:
    out, ahead = people.shoulder + people.habit(-0.01, 0.14), people.habit(-0.06, 0.13) + swing
    return _lowered(people, out, ahead, people.habit(0, 41), people.habit(-10, 60), 0.0)


def _in_pocket(people: People) -> Floats:
    out = (people.hip + people.shoulder) / 2 + people.habit(-0.06, 0.03)
    return _lowered(people, out, people.habit(-0.03, 0.12), people.habit(41, 88), people.habit(10, 80), 0.5)


def _on_hip(people: People) -> Floats:
    out = people.hip + people.habit(0.0, 0.05)
    return _lowered(people, out, people.habit(-0.04, 0.05), people.habit(94, 118), people.habit(55, 95), 0.0)


def _behind(people: People) -> Floats:
    ahead = -people.stoop - people.chest - people.habit(0.0, 0.1)
    return _lowered(people, people.habit(-0.03, 0.14), ahead, people.habit(10, 90), people.habit(20, 100), 1.0)


def _low_in_front(people: People) -> Floats:
    ahead = people.chest + people.habit(0.02, 0.1)
    return _lowered(people, people.habit(0.0, 0.12), ahead, people.habit(15, 70), people.habit(20, 90), 0.2)


def _at_chest(people: People) -> Floats:
    wrist = vectors(people.habit(0.02, 0.2), people.chest + people.habit(0.0, 0.14), people.habit(-0.26, 0.04))
    return _reaching(people, wrist, vectors(people.habit(0.2, 1.0), -0.2, people.habit(-1.0, 0.2)), 0.1)


def _folded(people: People) -> Floats:
    wrist = vectors(people.habit(-0.18, -0.01), people.chest + people.habit(0.0, 0.1), people.habit(-0.3, -0.1))
    return _reaching(people, wrist, vectors(people.habit(0.4, 1.0), people.habit(0.0, 0.5), -1.0), 0.5)


def _round_head(outwards_deg: tuple[float, float], raised_deg: tuple[float, float], metres: tuple[float, float]) -> Arm:
    def arm(people: People) -> Floats:
        around = _pointing(people.habit(*outwards_deg), people.habit(*raised_deg))
        wrist = vectors(0.0, 0.0, people.head) + around * people.habit(*metres)[:, None]
        return _reaching(people, wrist, vectors(people.habit(0.4, 1.0), people.habit(-0.1, 0.9), -0.4), 0.2)

    return arm


def _any_of(*ways: tuple[float, Arm]) -> Arm:
    def chosen(people: People) -> Floats:
        rows = np.stack([way(people) for _, way in ways])
        found: Floats = rows[people.pick([weight for weight, _ in ways]), np.arange(people.rows)]
        return found

    return chosen


def _pair(left: Arm, right: Arm) -> Arms:
    return lambda people: np.stack((left(people), right(people)), axis=1)


def _walking(people: People) -> Floats:
    swing = people.habit(-0.2, 0.2)
    return np.stack((_hanging(people, swing), _hanging(people, -swing)), axis=1)


_at_head = _round_head((35, 165), (65, 160), (0.07, 0.19))
_clear_of_head = _any_of(
    (1, _round_head((0, 100), (65, 140), (0.25, 0.36))), (1, _round_head((-60, 180), (140, 180), (0.23, 0.36)))
)
_extended = _by_angles((-5, 100), (30, 100), (-5, 95), (45, 130))
_offering = _by_angles((10, 100), (8, 40), (20, 90), (62, 130))
_at_waist = _by_angles((-10, 150), (0, 24), (-50, 10), (55, 135))
_waving = _by_angles((20, 100), (85, 150), (0, 130), (155, 178))
_overhead = _by_angles((0, 110), (140, 178), (0, 180), (150, 180))
_backwards = _by_angles((140, 185), (25, 80), (130, 180), (20, 90))
_open = _any_of((3, _extended), (1, _offering))
_resting = _any_of((10, _hanging), (3, _at_waist), (1, _at_chest), (1, _low_in_front))
_spare = _any_of((12, _resting), (1, _in_pocket), (1, _on_hip), (0.5, _behind))
_other = _any_of(
    (5, _clear_of_head), (3, _waving), (2, _overhead), (2, _backwards), (1, _on_hip), (1, _behind), (0.5, _folded)
)
_not_scratching = _any_of((12, _spare), (1, _open), (0.5, _folded))

ARMS: dict[str, Arms] = {
    "left_arm_open": _pair(_open, _spare),
    "right_arm_open": _pair(_spare, _open),
    "both_arms_open": _pair(_open, _open),
    "scratch_head_left": _pair(_at_head, _not_scratching),
    "scratch_head_right": _pair(_not_scratching, _at_head),
    "arms_crossed": _pair(_folded, _folded),
    "hands_in_pockets": _pair(_in_pocket, _in_pocket),
    "hands_behind_back": _pair(_behind, _behind),
    "hands_together": _pair(_low_in_front, _low_in_front),
    "none": _any_of(
        (6, _pair(_hanging, _hanging)),
        (3, _walking),
        (3, _pair(_resting, _resting)),
        *((2, _pair(arm, arm)) for arm in (_at_waist, _at_chest, _low_in_front)),
        *((0.5, _pair(arm, arm)) for arm in (_on_hip, _waving, _overhead)),
        (3, _pair(_other, _resting)),
        (3, _pair(_resting, _other)),
    ),
}
"""By posture. "hands_together" is one kind of "none", with a name so that it can be posed."""
