"""The presentation scene, tick by tick."""

import math
from typing import Any

from ...base.geometry import Vec3, clamp
from ...base.intent import BoardCue, HapticCue, SlideCue, SoundCue, TimerCue
from ...base.observation import TICK_S, TRIGGER_PULLED, Command, Observation
from ...behaviour.listener import WHISPER, Surroundings
from ...coaching.coach import LOOK_TICKS, Coach
from ...coaching.eye_contact import EyeContact
from ...coaching.fuzzy.rule_file import parse_rules
from ...coaching.posture.judge import PostureJudge
from ...coaching.posture.model import PostureModel
from ...emotion_model.mood import checked_mood
from ...scenery.auditorium.plan import LECTERN_SCREEN, SCREEN
from ..world import World
from .feelings import Feelings
from .interventions import disturb, set_mood
from .layout import PREFIX
from .settings import PresentationSettings

HOLD_S, APPLAUSE_S = 1.5, 9.0
_BOARD_S, _NEW_SLIDE_S, _MURMUR_GAP_S = 4.0, 3.0, 5.0
_APPRAISING_TICKS = 5 * LOOK_TICKS
_LOOK_S = LOOK_TICKS * TICK_S
_INSTRUCTION = BoardCue("Give your talk", "Next: right trigger or Page Down. Back: left trigger.")
_LAST_SLIDE = BoardCue("This is your last slide", "To finish, hold the trigger or press End.")


class PresentationScript:
    def __init__(self, settings: PresentationSettings, world: World) -> None:
        self.settings, self._world = settings, world
        self._slides = len(world.materials["slides"])
        self._coach = Coach(
            parse_rules(world.materials["rules"], "the rules"),
            settings.preset == "paper",
            EyeContact([one.face for one in world.crowd], SCREEN.centre, LECTERN_SCREEN.centre),
            PostureJudge(PostureModel.from_data(world.materials["posture_model"])),
        )
        self._feelings = Feelings(world)
        self._speaker: Vec3 = 0.0, 0.0, 1.65
        self._slide, self._turned_s = 1, 0.0
        self._held_s: float | None = None
        self._board_until_s = _BOARD_S
        self._timer: int | None = None
        self._murmured_s = 0.0
        self._concluded_s: float | None = None
        self._applause: str | None = None
        self._logged = {"eyes": "", "posture": ""}
        world.cues += [SoundCue("hall", loop=True), SlideCue(1), _INSTRUCTION]
        world.log("participant", "slide", "1")

    def retune(self) -> None:
        self._feelings.retune()

    def step(self, observation: Observation) -> None:
        world = self._world
        self._speaker = observation.head.position if observation.head else self._speaker
        if self._concluded_s is None:
            self._read_triggers(observation)
            self._judge(observation)
        elif world.time_s >= self._concluded_s + APPLAUSE_S:
            world.end("concluded")
        if world.time_s >= self._board_until_s:
            self._board_until_s = math.inf
            world.cues.append(BoardCue(""))
        self._let_them_think()

    def obey(self, command: Command) -> None:
        value = command.value
        match command.name:
            case "slide" | "disturb" if self._concluded_s is not None:
                pass
            case "slide":
                self._turn(int(value))
            case "conclude":
                self._applaud()
            case "mood":
                set_mood(self._world, value["who"], checked_mood(value["mood"]), bool(value["hold"]))
            case "disturb":
                disturb(self._world, value)

    def status(self) -> dict[str, str]:
        (states, measures), verdict = self._coach.evidence, self._coach.verdict
        heard = self._coach.verdicts.get("voice")
        return {
            "Slide": f"{self._slide} of {self._slides}",
            "Eyes": states.get("eyes", "not tracked"),
            "Posture": states.get("posture", "not tracked").replace("none", "ordinary"),
            "Voice": "not heard" if "silence" not in measures else "heard" if heard is None else f"{heard:+.1f}",
            "Verdict": "none" if verdict is None else f"{verdict:+.1f}",
        }

    def conclude(self) -> None:
        if self._world.ended_by != "participant":
            self._applaud()
            self._let_them_think()
        self._board_until_s = math.inf
        self._world.cues.append(BoardCue("Thank you", "Your talk is over."))

    def measures(self) -> dict[str, Any]:
        world, coach = self._world, self._coach
        names, verdict = [one.listener.name.removeprefix(PREFIX) for one in world.crowd], coach.verdict
        has_eyes = (measures := coach.measures())["eye_contact_share"] is not None
        return {
            **measures,
            "audience_mood": (world.minds.moods.mean(axis=0).round(4) + 0.0).tolist(),
            "verdict": None if verdict is None else round(verdict, 3),
            "talk_seconds": round(self._talk_s, 1),
            "slide": self._slide,
            "applause": self._applause,
            "practise": coach.faults.worst(),
            "seconds_on_seat": dict(zip(names, coach.eyes.seconds.round(1).tolist(), strict=True)),
            "seats_left_out": [name for name, out in zip(names, coach.eyes.left_out, strict=True) if out and has_eyes],
        }

    @property
    def _talk_s(self) -> float:
        return max(0.0, self._world.time_s - TICK_S) if self._concluded_s is None else self._concluded_s

    def _read_triggers(self, observation: Observation) -> None:
        world = self._world
        back, onwards = world.participant.pulled
        if onwards and self._slide == self._slides:
            self._held_s, self._board_until_s = 0.0, world.time_s + _BOARD_S
            world.cues.append(_LAST_SLIDE)
        elif (back or onwards) and self._turn(onwards - back):
            world.cues.append(HapticCue("right" if onwards else "left", 0.03, 0.3))
        if self._held_s is not None:
            self._held_s = self._held_s + TICK_S if observation.right_trigger >= TRIGGER_PULLED else None
            if self._held_s and self._held_s >= HOLD_S:
                self._applaud()

    def _turn(self, by: int) -> bool:
        world, slide = self._world, round(clamp(self._slide + by, 1, self._slides))
        if slide == self._slide:
            return False
        self._slide, self._turned_s = slide, world.time_s
        self._board_until_s = world.time_s
        world.cues.append(SlideCue(slide))
        world.log("participant", "slide", str(slide))
        return True

    def _judge(self, observation: Observation) -> None:
        world, coach, settings = self._world, self._coach, self.settings
        coach.step(world.tick, observation, self._slide)
        if world.tick % LOOK_TICKS == 0:
            self._feelings.notice_gaze(coach.eyes.seen)
            for channel, logged in self._logged.items():
                if (state := coach.evidence.states.get(channel, logged and "lost")) != logged:
                    self._logged[channel] = state
                    world.log("participant", channel, state)
            if (left_s := math.ceil(settings.talk_s - world.time_s)) != self._timer:
                self._timer = left_s
                world.cues.append(TimerCue(left_s))
            if world.time_s > settings.talk_s:
                coach.faults.add_overtime(world.time_s, _LOOK_S, self._slide)
        # These take other ticks than the look and the recording's samples, to keep the longest tick short.
        elif world.tick % _APPRAISING_TICKS == 5:
            self._feelings.appraise(coach.verdicts, settings.difficulty)
        elif world.tick % _APPRAISING_TICKS == 23 and coach.verdicts:
            self._feelings.infect(settings.contagion * _APPRAISING_TICKS * TICK_S)

    def _let_them_think(self) -> None:
        world, time_s = self._world, self._world.time_s
        seen, is_new = self._coach.eyes.seen, time_s - self._turned_s < _NEW_SLIDE_S and self._turned_s > 0
        for one in [one for one in world.crowd if one.thinks_at_s <= time_s]:
            mood = world.minds.mood(one.row)
            world.cues.append(
                one.think(Surroundings(time_s, mood, self._speaker, SCREEN.centre, seen[one.row], is_new))
            )
            if one.state == WHISPER and time_s > self._murmured_s + _MURMUR_GAP_S:
                self._murmured_s = time_s
                world.cues.append(SoundCue("murmur", one.face, 0.6))

    def _applaud(self) -> None:
        world = self._world
        if self._concluded_s is not None:
            return
        self._concluded_s, self._board_until_s, world.ending = world.time_s, world.time_s, "concluded"
        self._coach.eyes.seen[:] = False
        pleasures = world.minds.moods[:, 0].tolist()
        clapping = [one for one in world.crowd if one.hear_the_end(world.time_s, pleasures[one.row])]
        self._applause = applause(len(clapping) / len(pleasures), sum(pleasures) / len(pleasures))
        world.log("scene", "applause", f"{self._applause}: {len(clapping)} of {len(pleasures)}")
        if clapping:
            middle = [sum(axis) / len(clapping) for axis in zip(*(one.face for one in clapping), strict=True)]
            sound = "clap_alone" if len(clapping) < 3 else f"applause_{'thin' if len(clapping) < 9 else self._applause}"
            world.cues.append(SoundCue(sound, (middle[0], middle[1], middle[2]) if len(clapping) < 9 else None))


def applause(share: float, pleasure: float) -> str:
    return (
        "none" if not share else "thin" if share < 0.7 or pleasure < -0.15 else "polite" if pleasure < 0.25 else "warm"
    )
