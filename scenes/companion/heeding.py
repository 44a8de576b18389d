"""Follows what the participant does, answers it, and keeps them within bounds."""

import math

from ...base.intent import SoundCue
from ...base.observation import TICK_S, Observation
from . import words
from .hand import BEG, COME, GESTURES, SIT, TAKES, THROWS, Deed, Hand
from .outing import Outing
from .pet import HURT
from .toys import TEDDY

_STROKE_M, _BUZZ_S, _BUZZ_STRENGTH, _BETWEEN_STROKES_S = 0.012, 0.2, 0.15, 1.5
_SLACK_M, _FADE_S, _EXPLAINS_S = 0.35, 0.3, 4.0
_BOUNDS = "bounds"
_ORDERS = {COME: "Come!", SIT: "Sit!", BEG: "Beg!"}


class Heeding:
    def __init__(self, outing: Outing) -> None:
        self._outing, self._world = outing, outing.world
        self.seconds = {"stroking": 0.0, "comforting": 0.0}
        self._buzzed_at_s, self._stroked_at_s = [-math.inf] * 2, -math.inf
        self._strayed_at_s: float | None = None
        self._is_put_back = False

    def step(self, seen: Observation) -> None:
        outing = self._outing
        if seen.head:
            outing.person.step(seen.head)
        outing.has_teleported = self._world.participant.jumped and outing.lights.are_on and self._world.tick > 0
        if outing.has_teleported:
            outing.lights.blink()
            outing.chime()
        outing.deeds = []
        for hand, place, trigger in zip(outing.hands, seen[1:3], seen[3:5], strict=True):
            if deed := hand.step(place, trigger, outing.ground):
                outing.deeds.append((hand, deed))
                self._answer(hand, deed)
        self._follow_strokes()
        self.keep_in_bounds()

    def _answer(self, hand: Hand, deed: Deed) -> None:
        outing, play = self._outing, self._outing.play
        if deed.kind == GESTURES:
            if outing.heeds_gestures:
                self._answer_gesture(hand, deed.what)
            return
        if deed.what:
            self._world.log("participant", deed.kind, deed.what)
        if deed == (TAKES, TEDDY):
            self._world.cues.append(SoundCue("squeak", hand.place, 0.5))
        if deed.kind == THROWS and play:
            outing.tally["throws"] += 1
            outing.interact()
            play.see_throw(outing.toys[deed.what])

    def _answer_gesture(self, hand: Hand, gesture: str) -> None:
        outing, play = self._outing, self._outing.play
        self._world.log("participant", GESTURES, gesture or "not understood")
        if not gesture:
            outing.tell("Not understood", words.NOT_UNDERSTOOD)
            return
        outing.chime()
        hand.buzz(0.08, 0.5)
        said = _ORDERS[gesture]
        if play:
            outing.interact()
            obeys = play.hear(gesture)
            outing.tally.update(gestures=1, gestures_obeyed=obeys)
            play.pet.log("obeys" if obeys else "ignores", gesture)
            said += "" if obeys else f" ({play.pet.name.title()} has other ideas.)"
        outing.tell("You", said)

    def _follow_strokes(self) -> None:
        outing, now_s = self._outing, self._world.time_s
        moving = [one for one in outing.hands if one.place and not one.toy and one.moved_m > _STROKE_M]
        touches = {
            hand: pet
            for pet, coat in (outing.coats() if moving else ())
            for hand in moving
            if hand.place and coat.is_touched_at(hand.place)
        }
        outing.is_stroking = bool(touches)
        for hand in touches:
            hand.forget_gesture()
            if now_s - self._buzzed_at_s[side := outing.hands.index(hand)] >= _BUZZ_S:
                self._buzzed_at_s[side] = now_s
                hand.buzz(_BUZZ_S, _BUZZ_STRENGTH)
        if pet := next(filter(None, touches.values()), None):
            pet.be_stroked()
            self.seconds["comforting" if pet.state == HURT else "stroking"] += TICK_S
            if now_s - self._stroked_at_s > _BETWEEN_STROKES_S:
                self._world.log("participant", "strokes", pet.name)
                outing.interact()
            self._stroked_at_s = outing.interacted_at_s = now_s

    def keep_in_bounds(self) -> None:
        """The view fades, and they are put back. It stays dark while an input that cannot be moved is outside."""
        outing, now_s = self._outing, self._world.time_s
        if self._strayed_at_s is None:
            if outing.lights.are_on and outing.is_out_of_bounds(_SLACK_M):
                self._strayed_at_s, self._is_put_back = now_s, False
                outing.lights.dim(_BOUNDS, _FADE_S)
                outing.tally["times_put_back"] += 1
                self._world.log("participant", "out_of_bounds", outing.ground.place)
        elif not self._is_put_back and now_s - self._strayed_at_s > _FADE_S:
            self._is_put_back = True
            outing.put_at_start()
        elif now_s - self._strayed_at_s > 2 * _FADE_S and not outing.is_out_of_bounds(_SLACK_M):
            self._strayed_at_s = None
            outing.lights.lift(_BOUNDS, _FADE_S)
            outing.tell(*words.STEP_BACK, _EXPLAINS_S)
