"""A character who speaks, looks, gestures and moves as asked, and otherwise as its Physical Focus has it."""

import math
from collections.abc import Callable, Mapping, Sequence

from ..base.geometry import Vec3, clamp, ease
from ..base.observation import TICK_S
from ..emotion_model.emotions import Emotion
from ..emotion_model.mood import Mood
from ..sound.lines import Line
from .actor import Actor
from .claims import ARMS, FACE, GAZE, LEGS, PARTS, Claim, Claims, Priority
from .focus import BODY, COMMUNICATIVE, TRANSITIONAL, Focus
from .layers import BEATS
from .steering import Circle, Steering, turn_to

STAND, KNEEL, TEND, LIE = POSTURES = "stand", "kneel", "tend", "lie"
AWAY, FLOOR = "away", "floor"
_RESTING = {STAND: "idle", KNEEL: "kneel", TEND: "kneel", LIE: "lie"}
_EYES_AT = {STAND: (0.0, 1.0), KNEEL: (0.08, 0.6), TEND: (0.3, 0.5), LIE: (-0.44, 0.12)}
_ADAPTORS = {BODY: "soothe", TRANSITIONAL: "wring"}
_HEEDS_S = {BODY: 1.2, TRANSITIONAL: 4.0}
"""How long it looks at someone who speaks to it. In communicative focus it follows whoever speaks."""
CONTEXTS = (
    *("idle", "walk", "run", "turn_left", "turn_right", "kneel", "kneel_down", "kneel_up", "tend", "lie", "fall"),
    *(BEATS, "hold", *_ADAPTORS.values()),
)
_WALK_M_S, _ARRIVED_M, _TURN_BEYOND_DEG, _POSTURE_LAG_S = 1.15, 0.25, 62.0, 0.5
_FACING_DEG, _TURN_STEP_DEG, _TURN_STEP_S = 25.0, 45.0, 1.4
_PROGRESS_M, _PATIENCE_S, _PATIENCE_S_A_M = 0.1, 1.2, 0.7
"""A walk that gets no nearer is given up: soon if the spot is taken, and later if it may be going round something."""


def delivery(mood: Mood) -> tuple[float, float]:
    """A line's pace and loudness."""
    pace = clamp(1.0 + 0.13 * mood.arousal + 0.03 * mood.pleasure, 0.9, 1.12)
    return round(pace, 3), round(10 ** ((5.0 * mood.arousal + 4.0 * mood.dominance) / 20), 3)


class Performer:
    def __init__(
        self,
        actor: Actor,
        posture: str,
        find: Callable[[str], Vec3 | None],
        looks_back: Callable[[str], bool],
        in_the_way: Callable[[Actor], Sequence[Circle]],
    ) -> None:
        """`find` gives the place of someone or something that can be looked at."""
        self.actor, self.focus, self.claims = actor, Focus(), Claims()
        self.concern = ""
        """What it looks at when it attends to nobody."""
        self._find, self._looks_back, self._steering = find, looks_back, Steering(actor, in_the_way)
        self._now_s = self._facing_until_s = 0.0
        self._goal: tuple[float, float, bool] | None = None
        self._nearest = math.inf, 0.0
        """How near a walk has come to its goal, and when."""
        self._gestures: dict[str, str] = {}
        """The body part of each gesture that is playing, by its behaviour."""
        self._faces: dict[str, Mapping[str, float]] = {}
        self.put((actor.x, actor.y, actor.yaw_deg), posture)

    @property
    def is_walking(self) -> bool:
        return self._goal is not None

    def put(self, place: Vec3, posture: str) -> None:
        """At once. It is for the opening, or for someone who is away."""
        actor, self._goal = self.actor, None
        actor.x, actor.y, actor.yaw_deg = place
        self._take(posture)
        actor.eyes_at = _EYES_AT[posture]
        actor.begin_in(actor.mood)

    def leave(self) -> None:
        self.actor.is_away, self._goal = True, None

    def change_posture(self, posture: str) -> float:
        """Gives the seconds that it takes. Whoever lies stays down, and only someone who stands can fall."""
        passage = {("idle", "kneel"): "kneel_down", ("kneel", "idle"): "kneel_up", ("idle", "lie"): "fall"}
        way = _RESTING[self.posture], _RESTING[posture]
        if way[0] != way[1] and way not in passage:
            return 0.0
        self._goal = None
        self._take(posture)
        if way not in passage:
            return 0.0
        seconds = self.actor.clip_for(passage[way]).seconds
        self.claims.ask("passage", Claim(Priority.DIRECTED, PARTS["full"], "", self._now_s + seconds))
        self.actor.gesture(passage[way])
        return seconds

    def walk_to(self, x: float, y: float, *, run: bool = False) -> None:
        if self.posture == STAND and not self.actor.is_away:
            self._goal, self._nearest = (x, y, run), (math.inf, self._now_s)

    def look_at(self, target: str, priority: Priority, seconds: float = math.inf) -> None:
        """No target gives the gaze back."""
        claim = Claim(priority, {GAZE}, target, self._now_s + seconds)
        self.claims.ask(f"look {priority}", claim if target else None)

    def seconds_to_face(self, target: str) -> float:
        if self.posture != STAND or (point := self._find(target)) is None:
            return 0.0
        steps = math.ceil((abs(self.actor.bearing_to(*point[:2])) - _FACING_DEG) / _TURN_STEP_DEG)
        return steps * _TURN_STEP_S

    def face(self, target: str, priority: Priority, seconds: float) -> None:
        """Turns the whole body, where a look would turn only the head."""
        self._facing_until_s = self._now_s + seconds
        self.look_at(target, priority, seconds)

    def gesture(self, context: str, priority: Priority) -> float:
        """Gives its seconds, or 0 if those parts of the body are not to be had."""
        clip = self.actor.clip_for(context)
        if self.posture == LIE or (clip.body_part == "full" and (self.posture != STAND or self._goal)):
            return 0.0
        name = f"gesture {context}"
        if self.claims.ask(name, Claim(priority, PARTS[clip.body_part], "", self._now_s + clip.seconds)):
            self._settle_claims()
            if self.actor.gesture(context):
                self._gestures[name] = clip.body_part
                return clip.seconds
        self.claims.ask(name, None)
        return 0.0

    def hold(self, is_holding: bool) -> None:
        self.claims.ask("prop", Claim(Priority.STORY, {ARMS}, "hold") if is_holding else None)

    def show(self, shapes: Mapping[str, float], priority: Priority, seconds: float = math.inf) -> None:
        """On the face, over what it feels."""
        self._faces[name := f"face {priority}"] = shapes
        self.claims.ask(name, Claim(priority, {FACE}, name, self._now_s + seconds))

    def speak(self, line: Line, to: str) -> float:
        """Gives its seconds. In body focus it neither looks up nor gestures."""
        pace, gain = delivery(self.actor.bearing)
        seconds = line.seconds / pace
        self.actor.speak(line, pace, gain)
        if self.focus.mode != BODY:
            self.look_at(to, Priority.SPEECH, seconds + 1.0)
            if len(line.beats) > (self.focus.mode == TRANSITIONAL) and self.posture != LIE:
                self.claims.ask("speech", Claim(Priority.SPEECH, {ARMS}, BEATS, self._now_s + seconds))
        return seconds

    def notice(self, source: str, seconds: float, *, is_addressed: bool) -> None:
        """Someone speaks, or something happens."""
        if self.focus.mode == COMMUNICATIVE and (is_addressed or self.posture != TEND):
            self.look_at(source, Priority.WORK, seconds + 1.5)
        elif is_addressed:
            self.look_at(source, Priority.WORK, min(seconds, _HEEDS_S[self.focus.mode]))

    def feel(self, emotions: Sequence[Emotion], seconds: float) -> None:
        self.focus.step(emotions, seconds)
        adaptor = _ADAPTORS.get(self.focus.mode) if self.posture != LIE else None
        parts = PARTS[self.actor.clip_for(adaptor).body_part] if adaptor else set()
        self.claims.ask("adaptor", Claim(Priority.HABIT, parts, adaptor) if adaptor else None)
        is_downcast = self.focus.mode == BODY and self.posture == STAND
        self.look_at(FLOOR if is_downcast else self.concern, Priority.HABIT)

    def step(self, now_s: float) -> None:
        actor, claims, self._now_s = self.actor, self.claims, now_s
        actor.state = AWAY if actor.is_away else self.focus.mode
        if actor.is_away:
            return
        claims.expire(now_s)
        self._settle_claims()
        target = claims.on(GAZE)
        point = self._before_its_feet() if target == FLOOR else self._find(target)
        actor.attend(target if point and target != FLOOR else "", point, looks_back=self._looks_back(target))
        actor.face.over = dict(self._faces.get(claims.on(FACE), {}))
        (ahead, up), (to_ahead, to_up) = actor.eyes_at, _EYES_AT[self.posture]
        actor.eyes_at = ease(ahead, to_ahead, TICK_S, _POSTURE_LAG_S), ease(up, to_up, TICK_S, _POSTURE_LAG_S)
        if self._goal:
            self._walk(*self._goal)
            return
        actor.context = TEND if claims.on(ARMS) == TEND else actor.resting_context
        if point and self.posture == STAND and LEGS not in claims.holders and not self._gestures:
            turn_to(actor, *point[:2], _FACING_DEG if now_s < self._facing_until_s else _TURN_BEYOND_DEG)

    def _take(self, posture: str) -> None:
        self.posture, self.actor.is_limp = posture, posture == LIE
        self.actor.context = self.actor.resting_context = _RESTING[posture]
        self.claims.ask("work", Claim(Priority.WORK, {ARMS}, TEND) if posture == TEND else None)

    def _settle_claims(self) -> None:
        """A gesture that has lost its parts is broken off, and does not come back."""
        for name in [name for name in self._gestures if name not in self.claims.holders.values()]:
            self.claims.ask(name, None)
            self.actor.drop_gesture(self._gestures.pop(name))
        arms = self.claims.on(ARMS)
        self.actor.arms_context = "" if arms == TEND or self.posture == LIE else arms

    def _before_its_feet(self) -> Vec3:
        yaw = math.radians(self.actor.yaw_deg)
        return self.actor.x - 1.8 * math.sin(yaw), self.actor.y + 1.8 * math.cos(yaw), 0.0

    def _walk(self, x: float, y: float, run: bool) -> None:
        actor = self.actor
        if (left_m := math.hypot(x - actor.x, y - actor.y)) < self._nearest[0] - _PROGRESS_M:
            self._nearest = left_m, self._now_s
        is_blocked = self._now_s - self._nearest[1] > _PATIENCE_S + _PATIENCE_S_A_M * min(self._nearest[0], 5.0) ** 2
        if left_m < _ARRIVED_M * (1 + run) or is_blocked:
            self._goal, actor.context, actor.speed_m_s = None, "idle", 0.0
        else:
            self._steering.walk(x, y, min(_WALK_M_S, 0.5 + left_m), left_m, run=run and left_m > 1.5)
