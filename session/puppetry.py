"""The commands by which people play characters or steer their moods. They are recorded like any other."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from ..base.observation import TICK_HZ, Command
from ..behaviour.puppet import Puppet, micro_poses, swept_face
from ..scenes.world import World
from .setup import Setup

COMMANDS = ("take", "move", "hand_back", "act", "steer")
_BETWEEN_ACTS_TICKS = TICK_HZ
"""Several may arrive at once after a loss. Each is seen before the next."""


class Puppetry:
    def __init__(self, setup: Setup, world: World) -> None:
        self._setup, self._world = setup, world
        self._rows = {actor.name: row for row, actor in enumerate(world.actors)}
        self._waiting: dict[str, deque[str]] = {}
        self._acted_at = dict.fromkeys(self._rows, -_BETWEEN_ACTS_TICKS)

    def obey(self, command: Command) -> None:
        world, value = self._world, command.value
        if command.name == "steer":
            self._steer(value)
            return
        actor = world.actors[self._rows[value["avatar"]]]
        if command.name == "take":
            actor.puppet = Puppet(micro_poses(self._setup.index, actor.name))
            world.log(value["by"], "takes", actor.name)
        elif command.name == "hand_back":
            actor.puppet, actor.face.over, actor.face.masked = None, {}, 0.0
            world.log(value["by"], "hands_back", actor.name)
        elif command.name == "act":
            self._waiting.setdefault(actor.name, deque()).append(self._setup.scene.behaviours[value["behaviour"]])
            world.log(value["by"], "triggers", f"{actor.name} {value['behaviour']}")
        elif actor.puppet:
            actor.puppet.pose(value["poses"])
            actor.puppet.mouth, (turn, amount) = value["mouth"], value["face"]
            actor.face.over, actor.face.masked = swept_face(turn, amount) if amount else {}, amount

    def step(self) -> None:
        world = self._world
        for name, waiting in self._waiting.items():
            is_due = waiting and world.tick - self._acted_at[name] >= _BETWEEN_ACTS_TICKS
            if is_due and world.actors[self._rows[name]].gesture(waiting[0]):
                self._acted_at[name] = world.tick
                waiting.popleft()

    def _steer(self, value: Mapping[str, Any]) -> None:
        """No mood lets go."""
        minds, mood = self._world.minds, value["mood"]
        for name in value["avatars"]:
            if mood:
                minds.pin(self._rows[name], mood)
            else:
                minds.release(self._rows[name])
        to = " ".join(f"{axis:+.2f}" for axis in mood) if mood else "released"
        self._world.log(value["by"], "steers", f"{' '.join(value['avatars'])}: {to}")
