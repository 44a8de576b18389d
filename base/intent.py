"""What the core asks of the stage: an Intent for each character, and Cues for everything else."""

from typing import NamedTuple

from .geometry import GRAVITY, Vec3, clamp, smoothstep

HANDS = "left hand", "right hand"
"""The participant's, as holders of a prop."""


class ClipPlay(NamedTuple):
    name: str
    time_s: float
    weight: float
    arms_lead: float = 0.0
    """Added to the weight, for the arms. Folded and raised arms blend to a T pose, so one clip leads them."""


class Gaze(NamedTuple):
    """The eyes aim at `target`, a point in the scene. The angles are added to the clip's own."""

    target: Vec3
    head_yaw_deg: float = 0.0
    """To the character's left, shared by neck and head, beyond the chest's turn."""
    head_pitch_deg: float = 0.0
    chest_yaw_deg: float = 0.0


class Posture(NamedTuple):
    """Added to the clip's own."""

    lean_deg: float = 0.0
    """Forwards, from the waist."""
    chest: float = 0.0
    """From -1, sunken with the shoulders rolled in, to 1, lifted and open."""
    chin_deg: float = 0.0
    shoulders: float = 0.0
    """From -1, dropped, to 1, drawn up."""


class Intent(NamedTuple):
    """What one character should do now."""

    avatar: str
    x: float
    y: float
    yaw_deg: float
    clips: tuple[ClipPlay, ...]
    """Oldest first. Each clip is there at most once, and the weights add up to 1."""
    gaze: Gaze
    face: dict[str, float]
    """Weights of ARKit shapes, blinks and lips included. A shape that is left out is 0."""
    posture: Posture
    layers: tuple[ClipPlay, ...] = ()
    """Clips for a part of the body, over the others. A weight is how far one has taken over."""
    fading: float = 1.0
    """How far a mix of clips is a passage from one to another, in which feet step, and not a steady blend."""
    away: bool = False
    """Off the stage, and not drawn."""


class SoundCue(NamedTuple):
    sound: str
    position: Vec3 | None = None
    """None is heard from all round."""
    gain: float = 1.0
    loop: bool = False
    rate: float = 1.0
    """How fast a spoken line is played."""


HUSH = SoundCue("")
"""Ends the sounds before it, loops included."""


class BoardCue(NamedTuple):
    """Text for the participant to read. An empty title takes the board away."""

    title: str
    text: str = ""


class SubtitleCue(NamedTuple):
    """An empty speaker takes it away."""

    speaker: str
    text: str = ""
    is_shown: bool = True
    """If not, it is only for a video's captions."""


class MenuCue(NamedTuple):
    """Choices for the participant. An empty question takes it away."""

    question: str
    choices: tuple[str, ...] = ()
    chosen: int | None = None


class PropCue(NamedTuple):
    """A prop's way from `at_s` on. Places are x, y, z and yaw; with no `end`, it is off the stage."""

    prop: str
    at_s: float = 0.0
    start: tuple[float, ...] = ()
    end: tuple[float, ...] = ()
    seconds: float = 0.0
    eased: bool = False
    spin_deg_s: float = 0.0
    held_by: str = ""
    """A character, or one of HANDS. `end` is then the prop's place from that grip."""
    falls: bool = False
    """Its way is the arc of a throw."""
    flaps_hz: float = 0.0

    def place_at(self, time_s: float) -> tuple[float, ...]:
        share = clamp((time_s - self.at_s) / self.seconds, 0.0, 1.0) if self.seconds else 1.0
        share = smoothstep(share) if self.eased else share
        x, y, z, yaw = (a + (b - a) * share for a, b in zip(self.start or self.end, self.end, strict=True))
        z += GRAVITY * self.seconds**2 / 2 * share * (1.0 - share) * self.falls
        return x, y, z, yaw + self.spin_deg_s * time_s


class HapticCue(NamedTuple):
    hand: str
    seconds: float
    strength: float


class RingsCue(NamedTuple):
    """Zones marked on the floor round a character. No radii takes them away."""

    avatar: str
    radii: tuple[float, ...] = ()
    front_stretch: float = 0.0


class CurtainCue(NamedTuple):
    """The characters vanish, and fall silent."""


class PlaceCue(NamedTuple):
    """Shows that set, and puts the participant at its start."""

    place: str


class FadeCue(NamedTuple):
    """The participant's view goes from one darkness to another. 1 is black."""

    at_s: float = 0.0
    seconds: float = 0.0
    start: float = 0.0
    end: float = 0.0

    def darkness_at(self, time_s: float) -> float:
        share = smoothstep((time_s - self.at_s) / self.seconds) if self.seconds else 1.0
        return self.start + (self.end - self.start) * share


class SlideCue(NamedTuple):
    number: int
    """From 1."""


class TimerCue(NamedTuple):
    seconds_left: int
    """Below 0 once the talk is over its time."""


class Look(NamedTuple):
    """A listener's face. Each part runs from 0 to 1."""

    smile: float = 0.0
    frown: float = 0.0
    brows: float = 0.0
    lids: float = 0.0
    talk: float = 0.0


class ListenerCue(NamedTuple):
    """What one of a crowd does from `at_s` until their next Cue. Hundreds of Intents a tick would cost too much."""

    listener: int
    at_s: float
    clip: str
    began_s: float
    """When the clip was at its start. It loops."""
    tempo: float
    head: tuple[float, ...]
    """Yaw and pitch, added to the clip's own."""
    face: tuple[float, ...]
    """A Look."""
    gesture: str = ""
    """A clip whose turns of the head are added, once."""


Cue = (
    SoundCue
    | SubtitleCue
    | MenuCue
    | PropCue
    | BoardCue
    | HapticCue
    | RingsCue
    | CurtainCue
    | PlaceCue
    | FadeCue
    | SlideCue
    | TimerCue
    | ListenerCue
)
