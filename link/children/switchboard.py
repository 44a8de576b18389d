"""The trainee's end of every connection. It lets stations in, holds each to its role, and passes things on."""

import asyncio
import hmac
import socket
import time
from itertools import count
from typing import Any

from aioquic.asyncio.server import QuicServer
from aioquic.quic.events import HandshakeCompleted

from ...base.addresses import LOOPBACK
from ...base.errors import AffectStageError
from ...base.version import version
from .. import roles
from ..messages import MAX_ORDER_BYTES, MOVE, PICTURE, PROTOCOL, VIEW, VOICE, MalformedError, read_words
from ..views import gets_view, tick_of
from ..voices import TRAINEE_SPEAKER, readdressed
from .intercom import Intercom
from .main import Parent
from .quic import PICTURE_STREAM, WORDS_STREAM, Peer, fingerprint, new_identity, serving_as

MAX_STATIONS = 32
_HELLO_S, _FAREWELL_S, _COMPLAINS_EVERY_S = 10.0, 2.5, 5.0
_PICTURES_UNDER_WAY = 2
_POSING_S = 0.006
"""Watchers wait this long for a view, since the trainee's frame is then posing its characters on every core."""
_ALLOWANCES = {False: (50.0, 1000.0), True: (200.0, 2000.0)}
"""Messages a second and at once, on the stream and as datagrams."""


class _Station(Peer):
    def __init__(self, *arguments: Any, board: "_Switchboard", **named: Any) -> None:
        super().__init__(*arguments, streams={WORDS_STREAM: MAX_ORDER_BYTES}, **named)
        self._board, self.number, self.role, self.identity = board, 0, "", ""
        self.pictures_under_way = 0
        self._is_refused = False
        self._used, self._used_s = {False: 0.0, True: 0.0}, {False: 0.0, True: 0.0}

    def met(self, handshake: HandshakeCompleted) -> None:
        asyncio.get_running_loop().call_later(_HELLO_S, lambda: None if self.role else self.close())

    def heard(self, message: bytes, *, is_datagram: bool) -> None:
        if self._is_refused or (is_datagram and not self.role):
            return
        self._count(is_datagram)
        if is_datagram:
            self._take_datagram(message)
        elif not self.role:
            self._let_in(read_words(message))
        else:
            self._take_words(read_words(message))

    def offended(self, what: str) -> None:
        self.refuse(what, f"The trainee's station refused {what}. Install the same version on both computers.")

    def parted(self) -> None:
        self._board.remove(self)

    def refuse(self, what: str, advice: str) -> None:
        """It has a moment to hear why."""
        if not self._is_refused:
            self._is_refused = True
            self._board.complain(self, what)
            self._board.remove(self)
            if self.has_spoken:
                self.say("refused", advice)
            asyncio.get_running_loop().call_later(_FAREWELL_S, self.close)

    def _count(self, is_datagram: bool) -> None:
        (rate, most), now_s = _ALLOWANCES[is_datagram], time.perf_counter()
        self._used[is_datagram] = max(0.0, self._used[is_datagram] - rate * (now_s - self._used_s[is_datagram])) + 1
        self._used_s[is_datagram] = now_s
        if self._used[is_datagram] > most:
            raise MalformedError("a flood of messages")

    def _let_in(self, said: list[Any]) -> None:
        match said:
            case ["hello", protocol, theirs, *_] if [protocol, theirs] != [PROTOCOL, version()]:
                advice = f"The trainee's station has Affect Stage {version()}. Install that version here."
                self.refuse("another version", advice)
            case ["hello", _, _, str(secret), str(identity)] if secret.isascii() and len(identity) <= 64:
                known = [role for role, own in self._board.secrets.items() if hmac.compare_digest(own, secret)]
                if known:
                    self._board.admit(self, known[0], identity)
                else:
                    self.refuse("a wrong code", "The code is wrong. Copy it from the trainee's panel.")
            case _:
                raise MalformedError("a malformed message")

    def _take_words(self, said: list[Any]) -> None:
        match said:
            case ["seen"]:
                self.pictures_under_way = max(0, self.pictures_under_way - 1)
            case ["order", int(serial), int(run), str(name), dict(value)]:
                self._board.parent.say("order", self.number, serial, run, name, value)
            case _:
                raise MalformedError("a malformed message")

    def _take_datagram(self, message: bytes) -> None:
        board = self._board
        try:
            if message.startswith(MOVE) and self.role == roles.PUPPETEER:
                board.parent.stream(MOVE + bytes([self.number]) + message)
            elif message.startswith(VOICE):
                channel, spoken = readdressed(message, self.number)
                if channel not in roles.SPEAKS_ON[self.role]:
                    raise MalformedError("speech beyond its role")
                board.pass_voice(channel, spoken, self)
            else:
                raise MalformedError("a move beyond its role" if message.startswith(MOVE) else "a malformed message")
        except MalformedError as error:
            board.complain(self, str(error))


class _Switchboard:
    def __init__(self, parent: Parent, secrets: dict[str, str]) -> None:
        self.parent, self.secrets = parent, secrets
        self.stations: dict[int, _Station] = {}
        self._kept: dict[str, list[Any]] = {}
        """What a station that joins late must be told."""
        self._complained_s: dict[tuple[int, str], float] = {}
        self.intercom = Intercom(
            parent, TRAINEE_SPEAKER, lambda spoken: self.pass_voice(roles.ROOM, spoken, None), tapes=True
        )

    def admit(self, station: _Station, role: str, identity: str) -> None:
        for earlier in [one for one in self.stations.values() if (one.role, one.identity) == (role, identity)]:
            self.remove(earlier)
            earlier.close()
        if len(self.stations) >= MAX_STATIONS:
            station.refuse("one station too many", f"{MAX_STATIONS} stations have joined, which is the limit.")
            return
        station.number = next(number for number in count(1) if number not in self.stations)
        station.role, station.identity, self.stations[station.number] = role, identity, station
        self.parent.say("joined", station.number, role, identity)
        station.say("welcome", role, station.number)
        for said in self._kept.values():
            station.say(*said)

    def remove(self, station: _Station) -> None:
        if self.stations.get(station.number) is station:
            del self.stations[station.number]
            self.parent.say("left", station.number)

    def complain(self, station: _Station, what: str) -> None:
        """Seldom, or a stranger could fill the recording."""
        if (now_s := time.perf_counter()) >= self._complained_s.get((station.number, what), 0.0):
            self._complained_s[station.number, what] = now_s + _COMPLAINS_EVERY_S
            self.parent.say("refused", station.number, what)

    def pass_voice(self, channel: int, spoken: bytes, speaker: _Station | None) -> None:
        for station in self.stations.values():
            if station is not speaker and station.role in roles.HEARD_BY[channel]:
                station.toss(spoken)
        if speaker and roles.TRAINEE in roles.HEARD_BY[channel]:
            self.intercom.hear(spoken)

    def obey(self, message: bytes) -> None:
        if message.startswith(VIEW):
            self._pass_view(message, to_puppeteers=True)
            if gets_view(roles.OBSERVER, tick_of(message)):
                asyncio.get_running_loop().call_later(_POSING_S, lambda: self._pass_view(message, to_puppeteers=False))
        elif message.startswith(PICTURE):
            for station in self.stations.values():
                if station.role in roles.SEES_CAMERA and station.pictures_under_way < _PICTURES_UNDER_WAY:
                    station.pictures_under_way += 1
                    station.send(message, PICTURE_STREAM)
        else:
            self._obey_words(read_words(message))

    def _pass_view(self, view: bytes, *, to_puppeteers: bool) -> None:
        for station in self.stations.values():
            if (station.role == roles.PUPPETEER) == to_puppeteers:
                station.toss(view)

    def _obey_words(self, said: list[Any]) -> None:
        match said:
            case ["tell", number, *told] if number in self.stations:
                self.stations[number].say(*told)
            case ["tell_all", key, *told]:
                self._kept = {} if key == "run" else self._kept
                self._kept |= {key: told} if key else {}
                for station in self.stations.values():
                    station.say(*told)
            case _:
                self.intercom.obey(said)


async def run(parent: Parent, *, network: bool, port: int, secrets: dict[str, str], identity: list[str] | None) -> None:
    board, identity = _Switchboard(parent, secrets), identity or new_identity()
    serving = serving_as(identity)

    def station(*arguments: Any, **named: Any) -> _Station:
        return _Station(*arguments, board=board, **named)

    try:
        transport, server = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: QuicServer(configuration=serving, create_protocol=station),
            local_addr=("0.0.0.0" if network else LOOPBACK, port),
        )
    except OSError as error:
        raise AffectStageError(f"Cannot listen on UDP port {port} ({error.strerror}). Choose another.") from None
    parent.hears = board.obey
    port = transport.get_extra_info("sockname")[1]
    parent.say("ready", socket.gethostname() if network else LOOPBACK, port, identity, fingerprint(serving.certificate))
    try:
        await board.intercom.run()
    finally:
        server.close()
