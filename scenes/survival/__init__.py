"""An agent with emotions and one without face the same food, shelter, threat and rival."""

from collections.abc import Mapping
from typing import Any

from ...base.observation import Head
from ...scenery.locations import LOCATIONS
from ...scenery.locations import PROPS as PROP_MODELS
from ...sensors.scripted import Moves, Walker
from ..definition import Findings, Layout, Role, SceneDefinition
from .agents import SERVED_BY
from .contest import EMOTIONAL, NAMES, PLAIN
from .script import PROPS, SurvivalScript
from .settings import SurvivalSettings

MEASURES = {
    "seconds_alive": "Seconds alive",
    "health": "Health at the end",
    "meals": "Meals",
    "seconds_in_storm": "Seconds in the storm",
    "switches": "Changes of behaviour",
    "dithers": "Dithers",
}
_CALLED = dict(zip(NAMES, ("the agent with emotions", "the agent without emotions", "the rival"), strict=True))
_CAST = ("woman", "man", "robber")


def _layout(*_: object) -> Layout:
    roles = tuple(
        Role(name, member, (0.0, 6.0, 180.0), "casual", _CALLED[name])
        for name, member in zip(NAMES, _CAST, strict=True)
    )
    observer = Head((0.0, -5.0, 4.5), (0.0, -11.0, 0.0))
    return Layout(roles, (0.0, 0.8, 0.0), 12.0, LOCATIONS["meadow"].scenery, props=PROPS, observer=observer)


def _watcher(walker: Walker, _settings: object) -> Moves:
    while True:
        yield from walker.wait(1.0)


def _findings(_settings: Mapping[str, Any], summary: Mapping[str, Any]) -> Findings:
    agents = {"With emotions": summary["agents"][EMOTIONAL], "Without": summary["agents"][PLAIN]}
    figures = [
        (label, f"Health {one['health']:.0%}" if one["survived"] else "Collapsed") for label, one in agents.items()
    ]
    rows = [[label, *(f"{one[key]:g}" for one in agents.values())] for key, label in MEASURES.items()]
    return Findings(figures, {"The two agents": [["", *agents], *rows]}, {})


SCENE = SceneDefinition(
    name="survival",
    title="Survival",
    description="An agent with emotions and one without face the same food, shelter, storm and rival",
    settings=SurvivalSettings,
    layout=_layout,
    script=SurvivalScript,
    participants={"watcher": _watcher},
    emotions=(*SERVED_BY, "satisfaction", "pride"),
    contexts=("idle", "walk", "run", "turn_left", "turn_right", "pick", "threaten", "fall", "lie"),
    assets=(LOCATIONS["meadow"].asset, PROP_MODELS),
    findings=_findings,
)
