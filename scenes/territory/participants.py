"""Scripted participants."""

from ...sensors.scripted import Moves, Walker
from .settings import TerritorySettings


def _until_near(walker: Walker, settings: TerritorySettings) -> Moves:
    """Or until it is plain that nobody is coming."""
    for _ in range(round(10 * (settings.wait_s + 3.0 + settings.start_distance_m / settings.speed_m_s))):
        if walker.distance_m < settings.stop_distance_m + 0.4:
            return
        yield from walker.wait(0.1)


def calm(walker: Walker, settings: TerritorySettings) -> Moves:
    """Stands, and looks at whoever speaks."""
    yield from walker.chat()


def flincher(walker: Walker, settings: TerritorySettings) -> Moves:
    """Ducks behind their hands, twice."""
    yield from _until_near(walker, settings)
    for _ in range(2):
        yield from walker.flinch()
        yield from walker.wait(6.0)
    yield from walker.chat()


def retreater(walker: Walker, settings: TerritorySettings) -> Moves:
    """Tries to back away."""
    yield from _until_near(walker, settings)
    yield from walker.walk_to(0.0, -1.5, 0.7)
    yield from walker.chat()


def quitter(walker: Walker, settings: TerritorySettings) -> Moves:
    """Ends the scene soon after the first avatar has come."""
    yield from _until_near(walker, settings)
    yield from walker.wait(3.0)
    for observation in walker.chat():
        yield observation._replace(stop=True)
