"""One character. A scene's script directs it, and it turns that and its mood into an Intent."""

import random
from collections.abc import Sequence

from ..base.geometry import Vec3, clamp, ease, mix, turned, wrap_deg, yaw_towards
from ..base.intent import Cue, Gaze, Intent, Posture, SoundCue
from ..cast.roster import CastMember
from ..clips.index import ClipInfo
from ..emotion_model.emotions import Emotion
from ..emotion_model.mood import Mood
from ..sound.lines import LINES, Line
from .bearing import posture, tempo
from .clip_choice import ClipChooser
from .face import FaceController
from .gaze import GazeController
from .layers import Layers
from .mixer import ClipMixer
from .puppet import Puppet

_STANDING_FADE_S = 0.8
_GESTURE_FADE_S = 0.5
_MOVING_FADE_S = 0.25
_CHOICE_INTERVAL_S = 0.1
_BLEND_STEP = 0.12
"""A blend follows the mood in steps of this share, so that feet step to a new stance and do not creep."""
_BEARING_LAG_S = 0.4
_STEP_SOUNDS = 4
_SKY_M = 5.0
_AT_THE_FACE = ("salute", "gasp", "soothe_brow")
"""A hand does not follow a head that gaze has turned, so in these clips only the eyes move."""
ABSORBED = "absorbed"
"""The context of clips for the whole body in which the same holds."""
_LIPS_LAG_S, _SPEAKING_FROM = 0.03, 0.05


class Actor:
    def __init__(
        self,
        name: str,
        member: CastMember,
        place: Vec3,
        mood: Mood,
        index: Sequence[ClipInfo],
        chance: random.Random,
        resting_context: str = "idle",
    ) -> None:
        """`place` is x, y and yaw."""
        self.name, self.member = name, member
        self.x, self.y, self.yaw_deg = place
        self.mood = mood
        self.led_by: Emotion | None = None
        self.drawn_to: Mood | None = None
        """In Physical Focus, what the leading emotion makes of the mood."""
        self.state = ""
        """The script's word for what the character is doing."""
        self.context = resting_context
        """Names the clips that loop when no gesture is playing."""
        self.resting_context = resting_context
        """Names the clips that go under those for a part of the body."""
        self.arms_context = ""
        """Names the loops for a part of the body that go over those of `context`."""
        self.eyes_at = (0.0, 1.0)
        """How far ahead and how high the eyes are, as shares of their height in standing."""
        self.is_away = self.is_limp = False
        """Off the stage; or lying, where gaze and mood must not bend the body."""
        self.blends = False
        """Whether the nearest clips play together, and not the nearest alone."""
        self.speed_m_s = 0.0
        """Of walking. At 0 it is the clip's own."""
        self.puppet: Puppet | None = None
        """While a person plays it. Its mind goes on, and takes over again from whatever pose it is left in."""
        self.face = FaceController()
        self._absorbing = {clip.name for clip in index if ABSORBED in clip.contexts}
        self._followed: object = None
        self._lips = 0.0
        self._chance = chance
        self._chooser = ClipChooser(index, chance)
        first = self._chooser.choose(self.context, mood, whole_body=True)
        self._mixer = ClipMixer(first, chance.uniform(0.0, first.seconds))
        self._layers = Layers()
        self._until_choice_s, self._chosen_context = 0.0, self.context
        self._gaze = GazeController(chance, self.yaw_deg)
        self._attending: tuple[str, Vec3 | None] = ("", None)
        self._borne_mood = mood
        self._line: Line | None = None
        self._line_s, self._line_rate = 0.0, 1.0
        self._parked: Intent | None = None
        self._cues: list[Cue] = []

    @property
    def bearing(self) -> Mood:
        """What the body shows."""
        return self.drawn_to or self.mood

    @property
    def eye(self) -> Vec3:
        (ahead, up), height_m = self.eyes_at, self.member.eye_height_m
        dx, dy = turned(0.0, ahead * height_m, self.yaw_deg) if ahead else (0.0, 0.0)
        return self.x + dx, self.y + dy, up * height_m

    @property
    def clip(self) -> str:
        return self._layers.newest or self._mixer.clip.name

    @property
    def looking_at(self) -> str:
        return self._attending[0] if self._gaze.meets_eyes else ""

    @property
    def is_gesturing(self) -> bool:
        return self._mixer.is_played_once or self._layers.is_gesturing

    @property
    def is_stepping(self) -> bool:
        return bool(self._mixer.clip.root_motion)

    @property
    def is_speaking(self) -> bool:
        return self._line is not None or self._lips > _SPEAKING_FROM

    def bearing_to(self, x: float, y: float) -> float:
        """Degrees to the character's left."""
        return wrap_deg(yaw_towards(x - self.x, y - self.y) - self.yaw_deg)

    def attend(self, name: str = "", eyes: Vec3 | None = None, *, looks_back: bool = True) -> None:
        if name and self._attending[0] not in ("", name):
            self._gaze.look_anew()
        self._attending, self._gaze.is_steady = (name, eyes), not looks_back

    def gesture(self, context: str) -> bool:
        """Plays one clip of `context` once. False if that clip has yet to fade out from the last time."""
        clip = self._chooser.choose(context, self.bearing)
        if self._mixer.holds(clip) or self._layers.holds(clip):
            return False
        if clip.body_part == "full":
            self._layers.release()
            self._play([(clip, 1.0)], once=True)
        else:
            self._layers.play(clip, once=True)
        return True

    def clip_for(self, context: str) -> ClipInfo:
        return self._chooser.choose(context, self.bearing)

    def drop_gesture(self, body_part: str) -> None:
        self._layers.release_part(body_part)

    def interrupt(self, context: str) -> None:
        """Changes the context without waiting for a gesture to end."""
        self.context = context
        self._layers.release(gestures_too=True)
        self._follow_context()

    def steer(self, x: float, y: float, most_deg: float) -> None:
        self.yaw_deg = wrap_deg(self.yaw_deg + clamp(self.bearing_to(x, y), -most_deg, most_deg))

    def say(self, line: str, rate: float = 1.0) -> None:
        """One of the built-in lines."""
        self.speak(LINES[self.member.voice][line], rate)

    def speak(self, line: Line, rate: float = 1.0, gain: float = 1.0) -> None:
        self._line, self._line_s, self._line_rate = line, 0.0, rate
        if line.sound:
            self._cues.append(SoundCue(line.sound, self.eye, gain, rate=rate))

    def begin_in(self, mood: Mood) -> None:
        """Before the first step, so that the scene does not open on a change of mood."""
        self.mood = self._borne_mood = mood
        first = self._chooser.choose(self.resting_context, mood, whole_body=True)
        self._mixer = ClipMixer(first, self._chance.uniform(0.0, first.seconds))

    def step(self, seconds: float, cues: list[Cue]) -> Intent:
        """Moves on by `seconds`, and adds the sounds that it makes to `cues`."""
        if self.is_away and self._parked:
            return self._parked
        self._choose_clip(seconds)
        self._borne_mood = Mood(*mix(self._borne_mood, self.bearing, min(1.0, seconds / _BEARING_LAG_S)))
        pace = tempo(self._borne_mood)
        gait_m_s = self._mixer.gait_m_s * self.member.stride_scale if self.speed_m_s else 0.0
        travel = self._mixer.advance(seconds, self.speed_m_s / gait_m_s if gait_m_s else pace)
        if travel.right or travel.forward or travel.yaw_deg:
            dx, dy = turned(travel.right, travel.forward, self.yaw_deg)
            self.x += dx * self.member.stride_scale
            self.y += dy * self.member.stride_scale
            self.yaw_deg = wrap_deg(self.yaw_deg + travel.yaw_deg)
        if travel.footfall:
            cues.append(SoundCue(f"step_{self._chance.randrange(_STEP_SOUNDS)}", (self.x, self.y, 0.0)))
        cues += self._cues
        self._cues.clear()
        gaze = self._gaze.step(seconds, self.eye, self.yaw_deg, self._attending[1], self.bearing, pace)
        face = self.face.step(seconds, self._gaze.blink, self._speak(seconds))
        stroke = self._line.stroke_at(self._line_s) if self._line and self._line.beats else None
        plays, layers, bearing = (
            self._mixer.plays(),
            self._layers.advance(seconds, pace, stroke),
            posture(self._borne_mood),
        )
        absorbed = sum(play.weight for play in plays if play.name in self._absorbing) if self._absorbing else 0.0
        if held := max((absorbed, *(play.weight for play in layers if play.name in _AT_THE_FACE))):
            gaze = Gaze(
                gaze.target, gaze.head_yaw_deg * (1.0 - held), gaze.head_pitch_deg * (1.0 - held), gaze.chest_yaw_deg
            )
        if self.is_limp:
            gaze, bearing = Gaze((*self.eye[:2], _SKY_M)), Posture()
        intent = Intent(
            self.name,
            self.x,
            self.y,
            self.yaw_deg,
            plays,
            gaze,
            face,
            bearing,
            layers,
            self._mixer.fading,
            self.is_away,
        )
        self._parked = intent if self.is_away else None
        return intent

    def _choose_clip(self, seconds: float) -> None:
        self._until_choice_s -= seconds
        # A step must land before it fades, or the foot would slide.
        if self._mixer.is_played_once and self._mixer.seconds_left > (0.0 if self.is_stepping else _GESTURE_FADE_S):
            return
        if self.puppet and self.puppet.shares:
            if self.puppet.shares is not self._followed or not self._mixer.is_following:
                self._mixer.follow(self.puppet.shares)
                self._followed = self.puppet.shares
        elif self._is_between_loops or self._until_choice_s <= 0.0 or self.context != self._chosen_context:
            self._follow_context()

    @property
    def _is_between_loops(self) -> bool:
        return self._mixer.is_played_once or self._mixer.is_following

    def _follow_context(self) -> None:
        self._until_choice_s, self._chosen_context = _CHOICE_INTERVAL_S, self.context
        context, clip = self.context, self._chooser.choose(self.context, self.bearing, self.clip)
        over = self._chooser.choose(self.arms_context, self.bearing, self.clip) if self.arms_context else clip
        self._layers.release(but=over)
        if over.body_part != "full" and not self._layers.holds_against(over):
            self._layers.play(over, once=False)
        if clip.body_part != "full":
            context = self.resting_context
        if clip.body_part != "full" or self._layers.newest:
            clip = self._chooser.choose(context, self.bearing, self._mixer.clip.name, whole_body=True)
        shares = self._chooser.blend(context, self.bearing) if self.blends else [(clip, 1.0)]
        goals = self._mixer.goals
        if self._is_between_loops or any(abs(goals.get(one.name, 0) - share) > _BLEND_STEP for one, share in shares):
            self._play(shares, once=False)

    def _play(self, shares: Sequence[tuple[ClipInfo, float]], *, once: bool) -> None:
        playing, clip = self._mixer.clip, shares[-1][0]
        if clip.is_timed_gait and playing.is_timed_gait and clip.contexts == playing.contexts:
            fade_s = _STANDING_FADE_S
        elif clip.root_motion or (playing.root_motion and playing.loop):
            fade_s = _MOVING_FADE_S
        else:
            fade_s = _GESTURE_FADE_S if once or self._mixer.is_played_once else _STANDING_FADE_S
        anywhere = not once and self.resting_context in clip.contexts
        self._mixer.play(shares, fade_s, self._chance.random() if anywhere else 0.0, once=once)

    def _speak(self, seconds: float) -> float:
        if self.puppet or self._lips:
            self._lips = ease(self._lips, self.puppet.mouth if self.puppet else 0.0, seconds, _LIPS_LAG_S)
            self._lips *= self._lips > 0.001
        if not self._line:
            return self._lips
        self._line_s += seconds * self._line_rate
        opening = self._line.opening_at(self._line_s)
        if self._line_s >= self._line.seconds:
            self._line = None
        return opening
