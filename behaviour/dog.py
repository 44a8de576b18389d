"""One dog. A scene's script tells it where to go and how to stay, and it turns that and its mood into an Intent."""

import math
import random
from collections.abc import Mapping, Sequence

from ..base.errors import unknown_name
from ..base.geometry import Vec3, clamp, direction, pitch_towards, smoothstep, turned, wrap_deg, yaw_towards
from ..base.intent import ClipPlay, Cue, Gaze, Intent, Posture
from ..cast.roster import CastMember
from ..clips.dogs.contexts import ACTS, DOG_RESTING, GAITS, POSES
from ..clips.dogs.landmarks import ABSORBED, BACK, HEAD, MOUTH, landmarks_of
from ..clips.dogs.turns import angled, carried, minus
from ..clips.index import ClipInfo
from ..dogs.breeds import BREEDS
from ..emotion_model.mood import Mood
from .actor import Actor
from .bearing import tempo
from .dog_face import DogFace
from .dog_mixer import DogMixer, stride_of

_SPEEDING_M_S2, _BRAKING_M_S2, _TURN_DEG_S = 4.5, 6.0, 170.0
_ARRIVED_M, _SETS_OFF_M, _FACING_DEG, _TURNS_DEG = 0.03, 0.1, 3.0, 14.0
_GAIT_LAG_S, _RISING_LAG_S, _POSE_LAG_S, _ACT_LAG_S, _HEAD_LAG_S = 0.05, 0.09, 0.13, 0.05, 0.075
_JUST_PUT_S, _LYING = 0.05, 0.85
_REACHED = 0.95
_MOST_YAW_DEG, _PITCH_DEG, _CARRYING_DEG = 62.0, (-35.0, 42.0), 10.0
_RUN_M_S = 4.0


class Dog(Actor):
    GRAB_S = 0.48
    """Seconds into `pick_up` and `drop` at which the mouth is at the ground."""

    def __init__(
        self,
        name: str,
        member: CastMember,
        place: Vec3,
        mood: Mood,
        index: Sequence[ClipInfo],
        chance: random.Random,
        resting_context: str = DOG_RESTING,
    ) -> None:
        super().__init__(name, member, place, mood, [clip for clip in index if clip.legs == 4], chance, resting_context)
        self.is_carrying = False
        self.moving_m_s = 0.0
        self._marks = landmarks_of(member)
        joints, scale = self._marks.frame.joints, member.stride_scale
        self.half_length_m = joints["Grip"][1] + 0.04 * scale
        """From the root to the nose. The rump is nearer."""
        self.half_width_m = 1.9 * joints["RightForeUpper"][0]
        stoop = self._chooser.choose(ACTS["pick_up"], mood)
        self.reach_m = self._marks.at(stoop, ACTS["pick_up"], self.GRAB_S * stoop.seconds)[MOUTH][1]
        zest = 1.0 if member.imported else BREEDS[member.name].zest
        self._quickness = zest / math.sqrt(scale)  # Short legs swing faster, as a pendulum does.
        self._looks = DogFace(chance, zest)
        self._watched: Vec3 | None = None
        self._glance, self._until_glance_s = (0.0, 0.0), 0.0
        self._chosen: dict[str, ClipInfo] = {}
        self.put(*place)

    def put(self, x: float, y: float, yaw_deg: float) -> None:
        """At once, and standing, or in the pose that it is told to stay in straight afterwards."""
        self.x, self.y, self.yaw_deg = x, y, yaw_deg
        self._target: tuple[float, float] | None = None
        self._facing: tuple[float, float] | None = None
        self._gait, self._pose, self._act = "walk", "stand", ""
        self._bark: tuple[ClipInfo, float] | None = None
        self._is_going = self._is_turning = False
        self._speed_m_s = self._turn_deg_s = self._head_yaw = self._head_pitch = self.moving_m_s = 0.0
        self._parked, self._since_put_s, self._head_aim = None, 0.0, (0.0, 0.0)
        self._begin(DOG_RESTING)

    def _begin(self, context: str) -> None:
        self.context, first = context, self._chooser.choose(context, self.bearing)
        self._legs = DogMixer(first, context, self._chance.uniform(0.0, first.seconds), self.member.stride_scale)

    def begin_in(self, mood: Mood) -> None:
        self.mood = mood
        self.put(self.x, self.y, self.yaw_deg)

    def go(self, x: float, y: float, gait: str = "walk") -> None:
        """It stops there, and stands."""
        self._target, self._gait, self._pose, self._facing = (x, y), _known("gait", gait, GAITS), "stand", None

    def stay(self, pose: str = "stand") -> None:
        """It stops first, and finishes any turn that it was asked for."""
        self._target, self._pose = None, _known("pose", pose, POSES)
        if self._since_put_s < _JUST_PUT_S and self.context != POSES[pose] and not self._act:
            self._begin(POSES[pose])

    def turn_to(self, x: float, y: float) -> None:
        """It gets up if it must, steps round, and takes its pose again."""
        self._target, self._facing = None, (x, y)

    def act(self, name: str) -> None:
        """A bark goes over whatever it does. For the others it stops at once, and goes on afterwards."""
        clip = self._chooser.choose(ACTS[_known("act", name, ACTS)], self.bearing)
        if name == "bark":
            self._bark = self._bark or (clip, 0.0)
        elif name != self._act:
            self._act, self.context = name, ACTS[name]
            self._legs.play(clip, self.context, _ACT_LAG_S, afresh=True)

    def attend(self, name: str | Vec3 | None = "", eyes: Vec3 | None = None, *, looks_back: bool = True) -> None:
        """Takes a point or None, or a name and a point as a person does."""
        called, self._watched = (name, eyes) if isinstance(name, str) else ("", name)
        self._attending = called, self._watched

    @property
    def pose(self) -> str:
        """The one that it was asked for, once it has reached it. It is empty while it moves or changes."""
        lead = self._legs.lead
        if lead.context != POSES[self._pose] or self._wants_to_move():
            return ""
        return self._pose if self._legs.share_of(lead.context) > _REACHED else ""

    @property
    def is_acting(self) -> bool:
        return bool(self._act or self._bark)

    @property
    def mouth(self) -> Vec3:
        head, free = self._mark(HEAD), 1.0 - self._mark(ABSORBED)[0]
        turn = angled(self._head_yaw * free, self._head_pitch * free)
        return self._in_scene(carried(turn, minus(self._mark(MOUTH), head), head))

    @property
    def back(self) -> Vec3:
        return self._in_scene(self._mark(BACK))

    @property
    def eye(self) -> Vec3:
        return self._in_scene(self._mark(HEAD))

    @property
    def clip(self) -> str:
        return self._legs.lead.clip.name

    @property
    def looking_at(self) -> str:
        return self._attending[0]

    @property
    def is_gesturing(self) -> bool:
        return self.is_acting

    @property
    def is_stepping(self) -> bool:
        return bool(self._legs.lead.stride_m)

    def step(self, seconds: float, cues: list[Cue]) -> Intent:
        if self.is_away and self._parked:
            return self._parked
        self._since_put_s += seconds
        if self._looks.is_due(seconds):
            self._think()
        legs, pace = self._legs, self._quickness * (0.5 + 0.5 * tempo(self.bearing))
        if self._act and legs.lead.time_s >= legs.lead.clip.seconds - 2 * _ACT_LAG_S:
            self._act = ""
        self._steer(seconds, pace)
        if not self._act:
            self._choose(pace)
        metres, degrees = legs.advance(seconds, pace, self._speed_m_s, self._turn_deg_s)
        self.moving_m_s, face = metres / seconds, self._looks.step(seconds)
        turn_deg = lean_deg = 0.0
        if legs.strides_hz:
            dx, dy = turned(0.0, metres, self.yaw_deg + degrees / 2)
            self.x, self.y, self.yaw_deg = self.x + dx, self.y + dy, wrap_deg(self.yaw_deg + degrees)
            face["shortSteps"], turn_deg = 1.0 - legs.step_share, degrees / (seconds * legs.strides_hz)
            lean_deg = clamp(0.035 * self.moving_m_s * degrees / seconds, -14.0, 14.0)
        cues += self._cues
        self._cues.clear()
        gaze = Gaze(self._look(seconds), self._head_yaw, self._head_pitch, turn_deg)
        place = self.x, self.y, self.yaw_deg
        intent = Intent(
            self.name, *place, legs.plays(), gaze, face, Posture(lean_deg), self._barking(seconds), away=self.is_away
        )
        self._parked = intent if self.is_away else None
        return intent

    def _think(self) -> None:
        self._chosen = {}
        doing = "act" if self._act else "sniff" if self.context == GAITS["sniff"] else self._pose
        effort = min(1.0, self.moving_m_s / _RUN_M_S)
        watches = self._watched is not None
        self._looks.think(self.bearing, self.face.goal, doing, effort, watches=watches, carries=self.is_carrying)

    def _clip_in(self, context: str) -> ClipInfo:
        if context not in self._chosen:
            self._chosen[context] = self._chooser.choose(context, self.bearing, self.clip)
        return self._chosen[context]

    def _usual_m_s(self, gait: str, pace: float) -> float:
        metres, seconds = stride_of(self._clip_in(GAITS[gait]))
        return metres * self.member.stride_scale * pace / seconds

    def _wants_to_move(self) -> bool:
        if self._target:
            return math.dist(self._target, (self.x, self.y)) > (_ARRIVED_M if self._is_going else _SETS_OFF_M)
        if self._facing:
            return abs(self.bearing_to(*self._facing)) > (_FACING_DEG if self._is_turning else _TURNS_DEG)
        return False

    def _steer(self, seconds: float, pace: float) -> None:
        moves = not self._act and self._wants_to_move() and self._legs.share_of(POSES["hurt"]) < 1.0 - _LYING
        self._is_going, self._is_turning = moves and bool(self._target), moves and not self._target
        speed = turn = 0.0
        if moves and (towards := self._target or self._facing):
            off, far = self.bearing_to(*towards), math.dist(towards, (self.x, self.y))
            turn = clamp(6.0 * off, -_TURN_DEG_S, _TURN_DEG_S)
            if self._target:
                # Slow enough to stop there, and to turn inside the circle that leads there.
                circling = far / (abs(math.sin(math.radians(off))) + 0.02)
                speed = min(self._usual_m_s(self._gait, pace), math.sqrt(_BRAKING_M_S2 * far), 4 * far + 0.1, circling)
                speed *= smoothstep((130.0 - abs(off)) / 100.0)
        elif not self._act:
            self._facing = None
        braking = _BRAKING_M_S2 * (3.0 if self._act else 1.0)
        self._speed_m_s = clamp(speed, self._speed_m_s - braking * seconds, self._speed_m_s + _SPEEDING_M_S2 * seconds)
        self._turn_deg_s += (turn - self._turn_deg_s) * min(1.0, seconds / 0.06)

    def _choose(self, pace: float) -> None:
        lead, lag_s = self._legs.lead, _GAIT_LAG_S
        if self._is_going or self._is_turning or (self._speed_m_s > 0.05 and lead.stride_m):
            self.context = self._gait_for_speed(pace)
            if not lead.stride_m and lead.context != DOG_RESTING:
                lag_s = _RISING_LAG_S
        else:
            self.context = POSES[self._pose]
            if not (lead.stride_m and self._pose == "stand"):
                lag_s = _POSE_LAG_S * (1.5 if POSES["hurt"] in (self.context, lead.context) else 1.0)
        # It lies down before it rolls on to its side, and rolls back before it gets up.
        lying, on_side = self._legs.share_of(POSES["lie"]), self._legs.share_of(POSES["hurt"])
        if lying + on_side < _LYING if self.context == POSES["hurt"] else on_side > 1.0 - _LYING:
            self.context, lag_s = POSES["lie"], _POSE_LAG_S
        if (clip := self._clip_in(self.context)) is not lead.clip:
            is_mood = self.context == lead.context and lead.weight > _REACHED
            self._legs.play(clip, self.context, 2 * _POSE_LAG_S if is_mood else lag_s)

    def _gait_for_speed(self, pace: float) -> str:
        """It goes up and down through the gaits, and changes down a little later than up."""
        speed, now = self._speed_m_s, self._legs.lead.context
        if speed > self._usual_m_s("walk", pace) * (1.35 if now not in (GAITS["trot"], GAITS["run"]) else 1.2):
            runs = speed > self._usual_m_s("trot", pace) * (1.2 if now == GAITS["run"] else 1.35)
            return GAITS["run" if runs else "trot"]
        return GAITS["sniff" if self._gait == "sniff" and self._target else "walk"]

    def _look(self, seconds: float) -> Vec3:
        """Turns the head, and gives what the eyes are on."""
        _, ahead, up = self._marks.at(self._legs.lead.clip, self._legs.lead.context, 0.0)[HEAD]
        dx, dy = turned(0.0, ahead, self.yaw_deg)
        x, y = self.x + dx, self.y + dy
        if target := self._watched:
            dx, dy = target[0] - x, target[1] - y
            # Near the nose, the least move would swing the head, so the yaw is taken from further back.
            yaw = wrap_deg(yaw_towards(target[0] + dx - self.x, target[1] + dy - self.y) - self.yaw_deg)
            behind = smoothstep((180.0 - abs(yaw)) / 50.0)
            yaw, pitch = 0.9 * yaw * behind, 0.75 * pitch_towards(dx, dy, target[2] - up) * behind
        else:
            self._until_glance_s -= seconds
            if self._until_glance_s <= 0.0:
                uniform = self._chance.uniform
                self._glance, self._until_glance_s = (uniform(-35.0, 35.0), uniform(-6.0, 8.0)), uniform(1.2, 3.5)
            yaw, pitch = (0.22 * self._turn_deg_s, 0.0) if self._legs.strides_hz else self._glance
            dx, dy, dz = direction(self.yaw_deg + yaw, pitch)
            target = x + 4.0 * dx, y + 4.0 * dy, up + 4.0 * dz
        share, most = min(1.0, seconds / _HEAD_LAG_S), _MOST_YAW_DEG / (1.0 + 0.3 * self.moving_m_s)
        yaw, pitch = clamp(yaw, -most, most), clamp(pitch + _CARRYING_DEG * self.is_carrying, *_PITCH_DEG)
        aim_yaw, aim_pitch = self._head_aim  # The head follows its aim, so that a turn begins gently.
        self._head_aim = aim_yaw + (yaw - aim_yaw) * share, aim_pitch + (pitch - aim_pitch) * share
        self._head_yaw += (self._head_aim[0] - self._head_yaw) * share
        self._head_pitch += (self._head_aim[1] - self._head_pitch) * share
        return target

    def _barking(self, seconds: float) -> tuple[ClipPlay, ...]:
        if not self._bark:
            return ()
        clip, time_s = self._bark[0], self._bark[1] + seconds
        self._bark = (clip, time_s) if time_s < clip.seconds else None
        return (ClipPlay(clip.name, time_s, smoothstep((clip.seconds - time_s) / 0.15)),) if self._bark else ()

    def _mark(self, which: int) -> Vec3:
        x = y = z = 0.0
        for one in self._legs.playing:
            point = self._marks.at(one.clip, one.context, one.time_s)[which]
            x, y, z = x + point[0] * one.weight, y + point[1] * one.weight, z + point[2] * one.weight
        return x, y, z

    def _in_scene(self, point: Vec3) -> Vec3:
        dx, dy = turned(point[0], point[1], self.yaw_deg)
        return self.x + dx, self.y + dy, point[2]


def _known(kind: str, name: str, names: Mapping[str, str]) -> str:
    if name not in names:
        raise unknown_name(kind, name, names)
    return name
