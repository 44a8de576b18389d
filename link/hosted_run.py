"""One run's side of the stations. Whatever they send is checked here, since a bad Command would stop the run."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..base.errors import AffectStageError
from ..base.geometry import Vec3
from ..base.intent import HUSH, PropCue, SoundCue
from ..base.observation import Command, Observation
from ..behaviour.puppet import micro_poses
from ..emotion_model.mood import checked_mood
from ..session import files
from ..session.core import Frame
from ..session.live_tape import LiveTape
from ..session.realtime import RealtimeRun
from ..session.stage_log import cue_data
from ..session.tags import Tags
from .messages import MalformedError
from .moves import Move
from .views import View, ViewCodec


@dataclass(eq=False)
class Member:
    """A station, for as long as it is the same one to rejoin."""

    role: str
    called: str
    number: int = 0
    last_order: int = 0
    last_move: int | None = None


class HostedRun:
    def __init__(self, number: int, run: RealtimeRun) -> None:
        self._number, self._run, core = number, run, run.recorder.core
        self._setup, self._world, self.folder = core.setup, core.world, run.recorder.folder
        self._avatars = [role.avatar for role in self._setup.layout.roles]
        self._poses = [[clip.name for clip in micro_poses(self._setup.index, name)] for name in self._avatars]
        self._codec = ViewCodec(self._setup)
        self.players: dict[str, Member] = {}
        self.steered: dict[str, Member] = {}
        self.lasting: dict[str, dict[str, Any]] = {}
        """The Cues that still hold."""
        self._moves: dict[str, Move] = {}
        self._tape = LiveTape(run, files.PLAYED_VOICES, "stations")
        self._is_over = False
        self._ended_s: float | None = None

    @property
    def description(self) -> dict[str, Any]:
        """All that a station needs to build the stage. It names no file and no participant."""
        setup = self._setup
        blank = {name: "" for name, field in setup.settings.fields().items() if field.is_file}
        session = {"scene": setup.scene.name, "settings": setup.settings.as_dict() | blank, "seed": setup.seed}
        data = setup.as_data()
        return {
            "number": self._number,
            "session": session,
            "setup": data | {"materials": {**data["materials"], "source": ""}},
        }

    @property
    def status(self) -> str:
        return "ended" if not self._run.recorder.is_open else "paused" if self._run.paused else "recording"

    @property
    def is_taping(self) -> bool:
        return self._tape.is_open

    def played_by(self, member: Member) -> str:
        return next((avatar for avatar, player in self.players.items() if player is member), "")

    def eye_of(self, avatar: str) -> Vec3:
        return self._world.actors[self._avatars.index(avatar)].eye

    def note(self, member: Member | None, event: str, detail: str = "") -> None:
        self._run.note(event, detail, source=member.called if member else "stations")

    def obey(self, member: Member, name: str, value: dict[str, Any]) -> None:
        if name != "tag" and self._is_over:
            raise AffectStageError("That run is over.")
        match name, value:
            case "tag", {"time_s": int() | float() as time_s, "label": str(label), "comment": str(comment)}:
                at_s = min(time_s, self._ended_s or self._world.time_s)
                Tags(self.folder, waits_for_disk=False).add(at_s, label, comment)
            case "take", {"avatar": str(avatar)} if avatar in self._avatars:
                self._take(member, avatar)
            case "hand_back", {}:
                self._hand_back(member)
            case "act", {"avatar": str(avatar), "behaviour": str(behaviour)} if (
                avatar in self._avatars and behaviour in self._setup.scene.behaviours
            ):
                self._check_free(member, avatar)
                self._order(member, "act", avatar=avatar, behaviour=behaviour)
            case "steer", {"avatars": list(avatars), "mood": list() | None as mood} if avatars and all(
                avatar in self._avatars for avatar in avatars
            ):
                self._steer(member, list(dict.fromkeys(avatars)), None if mood is None else list(checked_mood(mood)))
            case _:
                raise MalformedError("a malformed command")

    def move(self, member: Member, move: Move) -> None:
        """One for a character that the station does not play has merely overtaken its order, or come after it."""
        avatar = self.played_by(member)
        if not avatar or (move.run, move.avatar) != (self._number, self._avatars.index(avatar)) or self._run.paused:
            return
        poses = self._poses[move.avatar]
        if any(pose >= len(poses) for pose, _ in move.weights):
            raise MalformedError("a malformed move")
        if move != self._moves.get(avatar):
            self._moves[avatar], weights = move, {poses[pose]: weight for pose, weight in move.weights}
            value = {"avatar": avatar, "poses": weights, "face": list(move.face), "mouth": move.mouth}
            self._run.order(Command("move", value))

    def part_with(self, member: Member) -> None:
        """All that it held goes back to the model."""
        self._hand_back(member)
        if avatars := [avatar for avatar, steerer in self.steered.items() if steerer is member]:
            self._steer(member, avatars, None)
        self.note(member, "leaves")

    def views_of(self, frame: Frame, trainee: Observation) -> Iterator[bytes]:
        moods = (actor.mood for actor in self._world.actors)
        return self._codec.pack(View(self._number, frame.tick, trainee, list(zip(frame.intents, moods, strict=True))))

    def cues_of(self, frame: Frame) -> Iterator[tuple[str, dict[str, Any]]]:
        """Each with the key under which it holds, or with none if it passes."""
        for cue in frame.cues if self._avatars else ():
            data = cue_data(cue)
            if cue == HUSH:
                self.lasting = {key: held for key, held in self.lasting.items() if held["cue"] != data["cue"]}
            key = cue.sound * cue.loop if isinstance(cue, SoundCue) else data["cue"]
            key += f" {cue.prop}" if isinstance(cue, PropCue) else ""
            self.lasting |= {key: data} if key else {}
            yield key, data

    def keep_voice(self, end_s: float, sound: bytes) -> None:
        """Of puppeteers who have agreed to it."""
        if self.status == "recording":
            self._tape.begin()
        self._tape.add(end_s, sound)

    def follow(self, now_s: float, seconds: float) -> None:
        """The run is about to advance by `seconds`."""
        if not self._run.recorder.is_open:
            self._ended_s = self._ended_s or self._world.time_s
        self._tape.follow(now_s, self._ended_s or self._run.time_after(seconds))

    def close(self) -> None:
        self._is_over = True
        self._tape.close()

    def _check_free(self, member: Member, avatar: str) -> None:
        if not self._setup.scene.behaviours:
            raise AffectStageError("This scene's characters cannot be played. Steer their moods instead.")
        if (player := self.players.get(avatar, member)) is not member:
            raise AffectStageError(f"{avatar.title()} is played by {player.called}. Take another.")

    def _take(self, member: Member, avatar: str) -> None:
        self._check_free(member, avatar)
        if avatar not in self.players:
            self._hand_back(member)
            self.players[avatar] = member
            self._order(member, "take", avatar=avatar)

    def _hand_back(self, member: Member) -> None:
        if avatar := self.played_by(member):
            del self.players[avatar]
            self._moves.pop(avatar, None)
            self._order(member, "hand_back", avatar=avatar)

    def _steer(self, member: Member, avatars: list[str], mood: list[float] | None) -> None:
        self.steered = {avatar: one for avatar, one in self.steered.items() if avatar not in avatars}
        self.steered |= dict.fromkeys(avatars, member) if mood else {}
        self._order(member, "steer", avatars=avatars, mood=mood)

    def _order(self, member: Member, name: str, **value: object) -> None:
        self._run.order(Command(name, {"by": member.called, **value}))
