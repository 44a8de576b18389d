"""What the designer is told of a protocol as it stands: its first fault, or the orders that it gives."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...base.errors import AffectStageError
from ..protocols.plan import Plan, balanced_at, plan_for
from ..protocols.protocol import TRIAL
from ..protocols.reading import parse_protocol
from .sections import Address
from .steps import STEPS

SHOWN_PARTICIPANTS = 6


@dataclass(frozen=True)
class Review:
    fault: str = ""
    place: Address = ()
    """The step or trial that the fault is in."""
    plans: tuple[Plan, ...] = ()
    balanced_at: int = 1


def review(text: str, path: Path) -> Review:
    try:
        protocol = parse_protocol(text, path)
    except (AffectStageError, OSError) as error:
        fault = str(error).removeprefix(str(path)).lstrip(":, ")
        place: Address = ()
        if found := re.match(r"step (\d+)(?:, trial (\d+))?", fault):
            place = (*STEPS, int(found[1]) - 1, *((TRIAL, int(found[2]) - 1) if found[2] else ()))
        return Review(fault[:1].upper() + fault[1:] if re.match(r"(step|line|key|group) ", fault) else fault, place)
    plans = tuple(plan_for(protocol, number + 1) for number in range(SHOWN_PARTICIPANTS))
    return Review(plans=plans, balanced_at=balanced_at(protocol))
