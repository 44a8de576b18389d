"""The proxemics scene, tick by tick."""

from typing import Any

from ...base.intent import BoardCue, HapticCue, RingsCue, SoundCue
from ...base.observation import TICK_S, Observation
from ...behaviour.contact import HandContact
from ...scenery.square import FOUNTAIN
from ..world import World
from .conduct import Conduct
from .feelings import Feelings
from .perception import Perception
from .scoring import TASKS, Tally
from .settings import ProxemicsSettings

_APPRAISE_EVERY_TICKS = 9
_FLEE_S = 3.0
_SET_OFF_S = 3.0
_AFTER_STOP_S = 2.0
_NEAREST_APPROACH_M = 0.55
"""Where an avatar that nobody stops begins to halt, unless it likes it nearer. It comes to rest 0.15 m further on."""
_THANKS_S = 4.0


class ProxemicsScript:
    def __init__(self, settings: ProxemicsSettings, world: World) -> None:
        self.settings = settings
        self._world, self._actor = world, world.actors[0]
        self._seen = Perception()
        self._feelings = Feelings(world.minds, settings)
        self._conduct = Conduct(self._actor, world)
        self._tally = Tally()
        self._hands = {"left": HandContact(), "right": HandContact()}
        self._rushing = self._staring = self._touching = False
        self._end_at_s: float | None = None
        self._thanks_until_s = 0.0
        self._board = BoardCue("")
        self._rings = RingsCue(self._actor.name)
        world.cues.append(SoundCue("square", loop=True))
        if not settings.set_file:
            world.cues.append(SoundCue("fountain", FOUNTAIN, loop=True))
        self.retune()

    def retune(self) -> None:
        self._feelings.retune(self.settings)
        rings = RingsCue(self._actor.name, *(self.settings.zones if self.settings.rings else ()))
        if rings != self._rings:
            self._rings = rings
            self._world.cues.append(rings)

    def step(self, observation: Observation) -> None:
        world, seen = self._world, self._seen
        zone_before = seen.zone
        seen.step(observation.head, world.participant.velocity, self._actor, self.settings)
        if seen.tracked and seen.zone != zone_before:
            world.log("participant", "zone", seen.zone)
        if not world.ended_by:
            self._tally.count(seen, world.time_s, self.settings)
            if not self._tally.hit:
                self._notice_manners()
                self._notice_hands(observation)
                if world.participant.confirmed:
                    self._confirm()
            self._show(self._instruction())
            if self._end_at_s is not None and world.time_s >= self._end_at_s:
                world.end("input")
        if self._tally.hit:
            self._conduct.flee()
            return
        if world.tick % _APPRAISE_EVERY_TICKS == 0:
            self._feelings.appraise(seen, _APPRAISE_EVERY_TICKS * TICK_S)
        if self.settings.mode == "approach":
            self._approach()
        else:
            self._conduct.stand(seen)

    def conclude(self) -> None:
        self._world.cues.append(SoundCue("finish"))
        if not self.settings.show_score:
            self._show(BoardCue("Thank you", "This scene is over."))
            return
        if self._tally.hit:
            reason = "You hit the other person."
        elif self._tally.stop_distance_m is not None:
            reason = f"You said stop at {self._tally.stop_distance_m:.2f} m."
        else:
            reason = "Thank you. This scene is over."
        self._show(BoardCue(f"Score: {self._tally.score(self.settings)} of 100", reason))

    def measures(self) -> dict[str, Any]:
        return self._tally.measures(self.settings)

    def _approach(self) -> None:
        world, seen = self._world, self._seen
        nearest_m = min(_NEAREST_APPROACH_M, self.settings.ideal_stop_m - 0.12)
        if self._end_at_s is None and seen.tracked and seen.distance_m <= nearest_m:
            world.log(self._actor.name, "arrived", "nobody said stop")
            self._end_at_s = world.time_s + _AFTER_STOP_S
        if self._end_at_s is not None or world.ended_by:
            self._conduct.wait(seen, "stopped")
        elif world.time_s < _SET_OFF_S:
            self._conduct.wait(seen, "waiting")
        else:
            self._conduct.approach(seen)

    def _notice_manners(self) -> None:
        seen, settings, world = self._seen, self.settings, self._world
        excess = seen.approach_m_s - settings.rush_speed_m_s
        if excess > 0 and seen.is_near and not self._rushing:
            self._rushing = True
            self._tally.rushes += 1
            world.log("participant", "rush", f"{seen.approach_m_s:.2f} m/s at {seen.distance_m:.2f} m")
            self._feelings.shocked("a rushed approach", min(1.0, 0.5 + 0.4 * excess))
            self._conduct.startle()
        self._rushing &= seen.approach_m_s > settings.rush_speed_m_s / 2
        staring = seen.looked_s > settings.stare_s
        if staring and not self._staring:
            self._tally.stares += 1
            world.log("participant", "stare", f"at {seen.distance_m:.2f} m")
        self._staring = staring

    def _notice_hands(self, observation: Observation) -> None:
        world, touching = self._world, False
        head = observation.head.position if observation.head else None
        for (side, contact), hand in zip(self._hands.items(), (observation.left, observation.right), strict=True):
            found = contact.step(hand, head, world.participant.is_broken_off, self._actor, self.settings.hit_speed_m_s)
            if hand and found == "hit":
                self._tally.hit, world.ending, self._end_at_s = True, "hit", world.time_s + _FLEE_S
                world.log("participant", "hit", f"{side}_hand")
                world.cues += [SoundCue("hit", hand), HapticCue(side, 0.15, 1.0)]
                world.minds.feel(0, "fear", 1.0, "being hit")
                self._conduct.start_fleeing((self._seen.eyes or hand)[:2])
                return
            if found and not self._touching:
                self._touching = True
                self._tally.touches += 1
                world.log("participant", "touch", f"{side}_hand")
                world.cues.append(HapticCue(side, 0.05, 0.3))
                self._feelings.shocked("being touched", 1.0 - self.settings.warmth)
                self._conduct.startle()
            touching |= bool(found)
        self._touching = touching

    def _confirm(self) -> None:
        world, seen, task = self._world, self._seen, self._tally.task(self.settings)
        stopping = self.settings.mode == "approach" and self._end_at_s is None and world.time_s >= _SET_OFF_S
        if not (task or stopping):
            return
        if not seen.tracked:
            world.log("participant", "confirm_ignored", "tracking is lost")
            return
        world.cues.append(SoundCue("confirm"))
        if task:
            answer = self._tally.answer(task, world.time_s, self.settings.zones)
            world.log("participant", "task", f"{task.name} at {answer['distance_m']:.2f} m ({answer['zone']})")
            self._thanks_until_s = world.time_s + _THANKS_S
        else:
            self._tally.stop_distance_m = round(seen.distance_m, 3)
            world.log("participant", "stop", f"at {seen.distance_m:.2f} m")
            world.ending, self._end_at_s = "input", world.time_s + _AFTER_STOP_S

    def _instruction(self) -> BoardCue:
        if self._end_at_s is not None:
            return BoardCue("")
        if self.settings.mode == "approach":
            return BoardCue("Stand still", "Pull the trigger when the other person is near enough.")
        if task := self._tally.task(self.settings):
            return BoardCue(task.instruction, f"Then pull the trigger. Task {TASKS.index(task) + 1} of {len(TASKS)}.")
        if self._world.time_s < self._thanks_until_s:
            return BoardCue("Tasks done", "Now find a distance that suits you both.")
        return BoardCue("")

    def _show(self, board: BoardCue) -> None:
        if board != self._board:
            self._board = board
            self._world.cues.append(board)
