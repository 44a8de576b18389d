"""A station's connection to the trainee's. It dials again whenever that drops, unless it was refused."""

import asyncio
from typing import Any

from aioquic.quic.connection import QuicConnection
from aioquic.quic.events import HandshakeCompleted

from ...base.errors import AffectStageError
from ...base.version import version
from ..messages import MAX_BYTES, MOVE, PICTURE, PROTOCOL, VOICE, WORDS, read_words
from .intercom import Intercom
from .main import Parent
from .quic import PICTURE_STREAM, WORDS_STREAM, Peer, configuration, fingerprint

_RETRY_S = 0.5


class _Trainee(Peer):
    def __init__(self, quic: QuicConnection, line: "_Line") -> None:
        super().__init__(quic, streams={WORDS_STREAM: MAX_BYTES, PICTURE_STREAM: MAX_BYTES})
        self._line = line
        self.refusal = ""

    def met(self, handshake: HandshakeCompleted) -> None:
        if [fingerprint(one) for one in handshake.peer_certificates[:1]] == [self._line.fingerprint]:
            self.say("hello", PROTOCOL, version(), self._line.secret, self._line.identity)
            self._line.trainee = self
        else:
            self._give_up("The code is wrong, or is from an earlier opening. Copy it from the trainee's panel.")

    def heard(self, message: bytes, *, is_datagram: bool) -> None:
        if self._line.trainee is not self:
            return
        if message.startswith(VOICE):
            self._line.intercom.hear(message)
        elif message.startswith(WORDS) and (said := read_words(message))[0] == "refused":
            self._give_up(str(said[-1])[:300])
        elif message.startswith(WORDS):
            self._line.parent.say("told", *said)
        else:
            self._line.parent.stream(message)
            if message.startswith(PICTURE):
                self.say("seen")

    def offended(self, what: str) -> None:
        self._give_up(f"The trainee's station sent {what}. Install the same version on both computers.")

    def _give_up(self, reason: str) -> None:
        self.refusal = reason
        self.close()


class _Line:
    def __init__(self, parent: Parent, secret: str, fingerprint: str, identity: str) -> None:
        self.parent, self.secret, self.fingerprint, self.identity = parent, secret, fingerprint, identity
        self.trainee: _Trainee | None = None
        """Once its certificate has been checked."""
        self.intercom = Intercom(parent, 0, self._toss, tapes=False)

    def obey(self, message: bytes) -> None:
        if message.startswith(MOVE):
            self._toss(message)
        elif (said := read_words(message))[0] != "order":
            self.intercom.obey(said)
        elif self.trainee:
            self.trainee.send(message)

    async def call(self, host: str, port: int) -> None:
        """Returns when the connection has ended, or could not be made."""
        quic = QuicConnection(configuration=configuration(is_client=True))
        try:  # A connected socket takes nothing from anywhere else.
            transport, trainee = await asyncio.get_running_loop().create_datagram_endpoint(
                lambda: _Trainee(quic, self), remote_addr=(host, port)
            )
        except OSError:
            return
        try:
            trainee.connect(transport.get_extra_info("peername"))
            await trainee.wait_closed()
        finally:
            self.trainee = None
            trainee.close()
            transport.close()
        if trainee.refusal:
            raise AffectStageError(trainee.refusal)

    def _toss(self, message: bytes) -> None:
        if self.trainee:
            self.trainee.toss(message)


async def run(parent: Parent, *, host: str, port: int, **credentials: Any) -> None:
    line = _Line(parent, **credentials)
    parent.hears, talking = line.obey, asyncio.create_task(line.intercom.run())
    parent.say("ready")
    try:
        while True:
            await line.call(host, port)
            parent.say("dropped")
            await asyncio.sleep(_RETRY_S)
    finally:
        talking.cancel()
