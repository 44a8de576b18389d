"""A station that has joined the trainee's: what it is told and shown, and the orders that it gives."""

import dataclasses
import secrets
from pathlib import Path
from typing import Any

from ..base.addresses import LOOPBACK, parse_address
from ..base.errors import AffectStageError, InputError
from ..base.intent import Cue
from ..clips.library import Library
from ..session.setup import Setup, stored_setup
from ..session.stage_log import read_cue
from .codes import DEFAULT_PORT, parse_code
from .messages import PICTURE, VIEW, read_words, words
from .moves import Move, Pacer
from .pipe import Pipe
from .playout import Playout
from .views import ViewCodec

_MOST_WAITING, _FRESH_PICTURE_S, _FRESH_MOUTH_S = 500, 2.0, 0.3


class Station:
    def __init__(self, address: str, code: str, library: Path | None = None) -> None:
        """`library` holds copies of the trainee's own clips and characters."""
        (host, port), self._library = parse_address(address.strip() or LOOPBACK, DEFAULT_PORT, "trainee's"), library
        self._pipe = Pipe("line", host=host, port=port, identity=secrets.token_hex(16), **parse_code(code)._asdict())
        self._no_answer = (
            f"Nothing answers at {host}, UDP port {port}. Open the stations there, and check its firewall."
        )
        self.role, self._number = "", 0
        self.is_connected = self.is_refused = False
        self.setup: Setup | None = None
        self.playout: Playout | None = None
        self.cues: list[Cue] = []
        """For whoever shows the run to take."""
        self.roster: dict[str, Any] = {"members": [], "steered": [], "status": ""}
        self.advice = ""
        """Why the last order came to nothing."""
        self._run, self._description = 0, dict[str, Any]()
        self._codec: ViewCodec | None = None
        self._waiting: dict[int, bytes] = {}
        """Orders that are not known to be done."""
        self.wanted = ""
        """The character that it plays, or will again once it is connected."""
        self._serial, self._pacer = 0, Pacer()
        self._settings: dict[str, bytes] = {}
        self._faults: dict[str, str] = {}
        self._picture, self._mouth, self._now_s = (b"", 0.0), (0.0, 0.0), 0.0

    @property
    def faults(self) -> list[str]:
        return list(filter(None, (self._pipe.fault, *self._faults.values())))

    @property
    def players(self) -> dict[str, str]:
        """Who plays each character that is played."""
        return {avatar: called for _, called, avatar in self.roster["members"] if avatar}

    @property
    def playing(self) -> str:
        """It does not wait to hear back, so that moves are on their way with the order."""
        return self.wanted if self.is_connected else ""

    @property
    def orders_waiting(self) -> int:
        return len(self._waiting)

    @property
    def picture(self) -> bytes:
        """The trainee's camera as a JPEG, while it is shared."""
        return self._picture[0] if self._now_s - self._picture[1] < _FRESH_PICTURE_S else b""

    @property
    def mouth(self) -> float:
        return self._mouth[0] if self._now_s - self._mouth[1] < _FRESH_MOUTH_S else 0.0

    def poll(self, now_s: float) -> None:
        self._now_s = now_s
        for message in self._pipe.read(now_s):
            try:
                if message.startswith(VIEW):
                    if self.playout and self._codec and message[1] == self._run:
                        self.playout.add(self._codec.unpack(message), now_s)
                elif message.startswith(PICTURE):
                    self._picture = message[1:], now_s
                else:
                    self._hear(read_words(message))
            except AffectStageError as error:
                self.advice = str(error)
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
                self.advice = "The trainee's station sent a malformed message. Install the same version on both."
        self.is_connected &= not self._pipe.fault

    def take(self, avatar: str) -> None:
        """None hands the character back."""
        self.order("take" if avatar else "hand_back", avatar=avatar)
        self.wanted = avatar

    def move(self, weights: tuple[tuple[int, float], ...], face: tuple[float, float], mouth: float) -> None:
        if self.setup and self.playing:
            avatar = [role.avatar for role in self.setup.layout.roles].index(self.playing)
            if message := self._pacer.due(Move(self._run, avatar, weights, face, mouth), self._now_s):
                self._pipe.send(message)

    def tag(self, label: str, comment: str = "") -> float:
        """At the moment that this station shows, however late the order comes. It gives that time."""
        time_s = round(self.playout.time_s if self.playout else 0.0, 3)
        self.order("tag", time_s=time_s, label=label, comment=comment)
        return time_s

    def order(self, name: str, **value: object) -> None:
        """It is done once, even if the connection drops first."""
        if self.setup is None:
            raise AffectStageError("No scene is running at the trainee's station.")
        if len(self._waiting) >= _MOST_WAITING:
            raise AffectStageError(f"{_MOST_WAITING} orders are waiting, which is the limit. Wait for the connection.")
        self._serial, self.advice = self._serial + 1, ""
        self._waiting[self._serial] = message = words("order", self._serial, self._run, name, value)
        if self.is_connected:
            self._pipe.send(message)

    def use_sound(self, microphone: str | None, *, headphones: bool) -> None:
        self._set("sound", microphone, headphones)

    def speak_on(self, channel: int | None) -> None:
        self._set("channel", channel)

    def close(self) -> None:
        self._pipe.close()

    def _set(self, name: str, *values: object) -> None:
        if self._settings.get(name) != (message := words(name, *values)):
            self._settings[name] = message
            self._pipe.send(message)

    def _hear(self, said: list[Any]) -> None:
        match said:
            case ["mouth", opening, _]:
                self._mouth = opening, self._now_s
            case ["told", "cue", cue]:
                self.cues = [*self.cues[-_MOST_WAITING:], read_cue(cue)]
            case ["told", "roster", roster]:
                self.roster = roster
            case ["told", "done", serial, advice]:
                self._waiting.pop(serial, None)
                self.advice = str(advice) or self.advice
                if not self._waiting:
                    self.wanted = next((one for number, _, one in self.roster["members"] if number == self._number), "")
            case ["told", "run", description]:
                self._follow(description or {})
            case ["told", "welcome", role, number]:
                self.role, self._number, self.is_connected, self._faults["line"] = role, number, True, ""
                for message in self._waiting.values():
                    self._pipe.send(message)
                if self.wanted:
                    self.take(self.wanted)
            case ["dropped"]:
                lost = "The connection is lost. Trying again; orders wait until it is back."
                self.is_connected, self._faults["line"] = False, lost if self.role else self._no_answer
            case ["broken", reason]:
                self.is_connected, self.is_refused, self._faults = False, True, {"line": reason}
            case ["sound_fault", fault]:
                self._faults["sound"] = fault
            case ["ready"]:
                for message in self._settings.values():
                    self._pipe.send(message)

    def _follow(self, description: dict[str, Any]) -> None:
        if description == self._description:  # After a drop, it is told again.
            return
        self._description, self.setup, self.playout, self.cues, self.wanted = description, None, None, [], ""
        self._faults["run"] = ""
        try:
            if description:
                setup = self._usable(stored_setup(description["session"], description["setup"], Path()))
                self._run, self._codec = description["number"], ViewCodec(setup)
                self.setup, self.playout = setup, Playout(setup)
        except InputError as error:
            self._faults["run"] = str(error)

    def _usable(self, setup: Setup) -> Setup:
        if setup.layout.listeners:
            raise InputError(
                "The trainee is giving a talk, and a station cannot show an audience. Review it afterwards."
            )
        library = Library(self._library) if self._library else None
        at_hand = {*library.names(), *library.cast()} if library else set()
        own = [one.name for items in (setup.index, setup.cast.values()) for one in items if one.imported]
        if missing := [name for name in own if name not in at_hand]:
            raise InputError(
                f"The scene uses '{missing[0]}' from the trainee's library. "
                "Copy that library's folder here, choose it under Affect Clips, and join again."
            )
        return dataclasses.replace(setup, library=self._library, recording=None)
