"""The trainee's station: it alone has the run and its recording. The others' orders reach the run as Commands."""

import struct
from collections.abc import Iterator
from typing import Any

from ..base.errors import AffectStageError
from ..base.observation import Head, Observation
from ..base.voice import Voice
from ..session.core import Frame
from ..session.realtime import RealtimeRun
from ..sound.mixdown import ear_gains
from .codes import DEFAULT_PORT, Code, new_secret
from .hosted_run import HostedRun, Member
from .messages import MOVE, PICTURE, TAPE, MalformedError, read_words, words
from .moves import is_newer, unpack_move
from .pipe import Pipe
from .roles import ORDERS, ROLES, ROOM
from .views import gets_view

_KEPT_RUNS, _EARS_EVERY_TICKS, _FRESH_VOICE_S = 16, 9, 0.5
_LONGEST_ADVICE = 300


class Host:
    def __init__(self, *, network: bool = False, port: int = DEFAULT_PORT) -> None:
        """Without `network`, only this computer can join."""
        self._secrets = {role: new_secret() for role in ROLES}
        self._pipe = Pipe("switchboard", network=network, port=port, secrets=self._secrets, identity=None)
        self.address, self.codes = "", dict[str, Code]()
        """They are known once it listens."""
        self.members: dict[int, Member] = {}
        self.refusal = ""
        """The last thing that was refused."""
        self.run: HostedRun | None = None
        self._runs: dict[int, HostedRun] = {}
        """A tag may come after its run has been stopped."""
        self._known: dict[tuple[str, str], Member] = {}
        self._camera: Pipe | None = None
        self._sound = words("sound", None, False)
        self._faults: dict[str, str] = {}
        self._voice, self._voice_s = Voice(0.0), -_FRESH_VOICE_S
        self._trainee, self._roster = Observation(), dict[str, Any]()

    @property
    def faults(self) -> list[str]:
        return list(
            filter(None, (self._pipe.fault, self._camera.fault if self._camera else "", *self._faults.values()))
        )

    @property
    def shares_camera(self) -> bool:
        return self._camera is not None

    def share_camera(self, number: int | None) -> None:
        """With the trainee's consent. With None, no camera is open."""
        if self._camera:
            self._camera.close()
        if self.run and self.shares_camera != (number is not None):
            self.run.note(None, "camera", "off" if number is None else "shared")
        self._camera, self._faults["camera"] = None if number is None else Pipe("camera", number=number), ""

    def use_sound(self, microphone: str | None, *, headphones: bool) -> None:
        self._sound = words("sound", microphone, headphones)
        self._pipe.send(self._sound)

    def voice(self, now_s: float) -> Voice | None:
        """Whether the trainee speaks, for a run that has no microphone among its sensors."""
        return self._voice if now_s - self._voice_s < _FRESH_VOICE_S else None

    def begin(self, run: RealtimeRun) -> None:
        number = (next(reversed(self._runs), 0) + 1) % 256
        self.run = self._runs[number] = HostedRun(number, run)
        self._runs = dict(list(self._runs.items())[-_KEPT_RUNS:])
        run.watchers.append(self._show)
        self._announce()
        for member in self.members.values():
            self.run.note(member, "joins")
        if self.shares_camera:
            self.run.note(None, "camera", "shared")

    def end(self) -> None:
        if self.run:
            self.run.close()
            self.run = None
            self._announce()

    def poll(self, now_s: float, seconds: float = 0.0, trainee: Observation | None = None) -> None:
        """In every frame, just before the run advances by `seconds`."""
        self._trainee = trainee or Observation()
        for message in self._pipe.read(now_s):
            if message.startswith(MOVE):
                self._move(message)
            elif message.startswith(TAPE):
                if self.run:
                    self.run.keep_voice(struct.unpack_from("d", message, 1)[0], message[9:])
            else:
                self._hear(read_words(message), now_s)
        if self._pipe.fault:
            self._part_with_all()
        for message in self._camera.read(now_s) if self._camera else ():
            is_picture = message.startswith(PICTURE)
            self._faults["camera"] = "" if is_picture else read_words(message)[-1]
            if is_picture:
                self._pipe.send(message)
        if self.run:
            self.run.follow(now_s, seconds)
        self._tell_roster()

    def close(self) -> None:
        self._part_with_all()
        self.end()
        self.share_camera(None)
        self._pipe.close()

    def _hear(self, said: list[Any], now_s: float) -> None:
        match said:
            case ["mouth", _, silence_s]:
                self._voice, self._voice_s = Voice(silence_s), now_s
            case ["order", number, *order] if number in self.members:
                self._obey(self.members[number], *order)
            case ["joined", number, role, identity]:
                called = f"{role} {1 + sum(one.role == role for one in self._known.values())}"
                member = self.members[number] = self._known.setdefault((role, identity), Member(role, called))
                member.number, member.last_move = number, None
                if self.run:
                    self.run.note(member, "joins")
            case ["left", number]:
                self._part_with(number)
            case ["refused", number, what]:
                self._refuse(self.members.get(number), what)
            case ["ready", host, port, identity, fingerprint]:
                self._pipe.options |= {"port": port, "identity": identity}  # So the codes outlive a crash.
                self.address = host + f":{port}" * (port != DEFAULT_PORT)
                self.codes = {role: Code(secret, fingerprint) for role, secret in self._secrets.items()}
                self._pipe.send(words("channel", ROOM))
                self._pipe.send(self._sound)
                self._announce()
            case ["sound_fault" | "broken" as kind, fault]:
                self._faults[kind] = fault

    def _obey(self, member: Member, serial: int, run: int, name: str, value: dict[str, Any]) -> None:
        """A station sends an order until it is told that it is done, so one may come twice."""
        advice = ""
        if serial > member.last_order:
            member.last_order = serial
            try:
                if name not in ORDERS[member.role]:
                    advice = f"A station that has joined as {member.role} may not do that."
                    raise MalformedError("a command beyond its role")
                if run not in self._runs:
                    raise AffectStageError("No scene is running.")
                self._runs[run].obey(member, name, value)
            except MalformedError as error:
                advice = advice or f"The trainee's station refused {error}."
                self._refuse(member, str(error))
            except AffectStageError as error:
                advice = (
                    str(error).replace(str(self._runs[run].folder), "The recording")
                    if run in self._runs
                    else str(error)
                )
        self._tell_roster()
        self._pipe.send(words("tell", member.number, "done", serial, advice[:_LONGEST_ADVICE]))

    def _move(self, message: bytes) -> None:
        if (member := self.members.get(message[1])) and self.run:
            try:
                count, move = unpack_move(message[2:])
                if is_newer(count, member.last_move):
                    member.last_move = count
                    self.run.move(member, move)
            except MalformedError as error:
                self._refuse(member, str(error))

    def _refuse(self, member: Member | None, what: str) -> None:
        refusal = f"Refused {what} from {member.called if member else 'a station'}."
        if self.run and (refusal != self.refusal or what != "a malformed move"):
            self.run.note(member, "refused", what)
        self.refusal = refusal

    def _part_with(self, number: int) -> None:
        if (member := self.members.pop(number, None)) and self.run:
            self.run.part_with(member)

    def _part_with_all(self) -> None:
        for number in list(self.members):
            self._part_with(number)

    def _announce(self) -> None:
        self._pipe.send(words("tell_all", "run", "run", self.run.description if self.run else None))
        for key, cue in self.run.lasting.items() if self.run else ():
            self._pipe.send(words("tell_all", key, "cue", cue))
        self._roster = {}

    def _tell_roster(self) -> None:
        run = self.run
        roster = {
            "members": [[one.number, one.called, run.played_by(one) if run else ""] for one in self.members.values()],
            "steered": sorted(run.steered) if run else [],
            "status": run.status if run else "",
        }
        if roster != self._roster:
            self._roster = roster
            self._pipe.send(words("tell_all", "roster", "roster", roster))

    def _show(self, frame: Frame) -> None:
        if (run := self.run) is None:
            return
        for key, cue in run.cues_of(frame):
            self._pipe.send(words("tell_all", key, "cue", cue))
        if any(gets_view(one.role, frame.tick) for one in self.members.values()):
            for datagram in run.views_of(frame, self._trainee):
                self._pipe.send(datagram)
        if frame.tick % _EARS_EVERY_TICKS == 0 and run.players and (head := self._trainee.head):
            self._pipe.send(words("ears", dict(self._ears(run, head))))

    @staticmethod
    def _ears(run: HostedRun, head: Head) -> Iterator[tuple[int, list[float]]]:
        """A puppeteer's voice comes from the character that they play."""
        for avatar, member in run.players.items():
            yield member.number, ear_gains(run.eye_of(avatar), head.position, (head.angles or (0.0,))[0])
