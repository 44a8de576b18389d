"""Paces the play in the park, so that everyone meets the same beats whatever they do."""

import math

from ...base.observation import TICK_HZ
from ...scenery.companion import plan
from .legs import Thread, ticks
from .outing import Outing
from .pet import CHASE, FETCH
from .play import Play
from .settings import TOUCH_LEVEL, TOYS_LEVEL
from .toys import BALL

_BOOST_FROM, _TEDDY_FROM, _GROVE_FROM = 0.3, 0.45, 0.68
"""Shares of the time for play."""
_FEW_INTERACTIONS, _WEAK_BOND, _BOOST = 4, 1.1, 0.4
_UNPLAYED_S, _STRANDED_S, _OUT_OF_REACH_M = 20.0, 5.0, 2.2
_WAITS_FOR_A_GAME_S = 10.0


def direct(outing: Outing, play: Play) -> Thread:
    pet, ball, level, play_s = play.pet, outing.toys[BALL], outing.settings.level, outing.settings.play_s
    began_s = outing.interacted_at_s = outing.world.time_s
    interactions, may_boost = outing.tally["interactions"], True

    def is_due(share: float) -> bool:
        late_s = now_s - began_s - share * play_s
        return late_s >= 0 and (play.is_free or (late_s > _WAITS_FOR_A_GAME_S and not play.is_bent_on_it))

    def order(what: str, thread: Thread) -> None:
        outing.world.log("director", "orders", what)
        outing.interacted_at_s = now_s
        play.begin(thread, is_bent_on_it=what != BALL)

    for tick in ticks(play_s):
        yield
        if tick % (TICK_HZ // 3):
            continue
        now_s = outing.world.time_s
        if may_boost and now_s - began_s >= _BOOST_FROM * play_s:
            may_boost = False
            if outing.tally["interactions"] - interactions < _FEW_INTERACTIONS and pet.traits.bond < _WEAK_BOND:
                outing.world.log("director", "orders", "bond")
                pet.grow_bond(_BOOST)
        if pet.state in (CHASE, FETCH):
            outing.interacted_at_s = now_s
        is_stranded = (
            ball.is_at_rest and level < TOYS_LEVEL and math.dist(ball.rests_at, pet.person.feet) > _OUT_OF_REACH_M
        )
        if level >= TOYS_LEVEL and not play.has_dug_up_teddy and is_due(_TEDDY_FROM):
            order("teddy", play.dig(min(plan.DIG_SPOTS, key=pet.legs.metres_to), finds=True))
        elif level >= TOUCH_LEVEL and not play.has_led_to_grove and is_due(_GROVE_FROM):
            order("grove", play.show_grove())
        elif (
            play.is_free
            and ball.is_at_rest
            and now_s - outing.interacted_at_s > (_STRANDED_S if is_stranded else _UNPLAYED_S)
        ):
            order(BALL, play.chase(ball, is_thrown=False))
