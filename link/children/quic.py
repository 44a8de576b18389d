"""The transport: QUIC, from aioquic. What must arrive goes on a stream, and what is soon stale in datagrams."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from typing import Any

from aioquic.asyncio.protocol import QuicConnectionProtocol
from aioquic.quic import events
from aioquic.quic.configuration import QuicConfiguration
from aioquic.quic.congestion.base import register_congestion_control
from aioquic.quic.congestion.reno import RenoCongestionControl
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ..codes import fingerprint_of
from ..messages import MalformedError, Unframer, framed, words

WORDS_STREAM, PICTURE_STREAM = 0, 3
"""Pictures have their own, so that no word waits behind one."""
_NAME = "affect-stage"
_SILENT_S, _PING_S, _ACKS_WAIT_S = 3.0, 0.25, 0.06
_LEAST_WINDOW_BYTES = 64_000


class _Steady(RenoCongestionControl):
    """Reno takes every loss for congestion, and would starve a voice on a bad radio link. Our rate is bounded."""

    def on_packets_lost(self, *arguments: Any, **named: Any) -> None:
        super().on_packets_lost(*arguments, **named)
        self.congestion_window = max(self.congestion_window, _LEAST_WINDOW_BYTES)


register_congestion_control(_NAME, _Steady)


def configuration(*, is_client: bool) -> QuicConfiguration:
    """No authority vouches for the certificate. A station checks it against its code instead."""
    return QuicConfiguration(
        alpn_protocols=[_NAME],
        congestion_control_algorithm=_NAME,
        connection_id_length=4,
        idle_timeout=_SILENT_S,
        is_client=is_client,
        max_datagram_frame_size=1200,
        max_datagram_size=1200,
        migrate_to_preferred_address=False,
        verify_mode=ssl.CERT_NONE,
    )


def new_identity() -> list[str]:
    """A key and its certificate, in hex."""
    key, name, now = Ed25519PrivateKey.generate(), x509.Name.from_rfc4514_string(f"CN={_NAME}"), datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    certificate = builder.not_valid_before(now).not_valid_after(now + timedelta(days=365)).sign(key, None)
    return [key.private_bytes_raw().hex(), certificate.public_bytes(serialization.Encoding.DER).hex()]


def serving_as(identity: list[str]) -> QuicConfiguration:
    serving, (key, certificate) = configuration(is_client=False), map(bytes.fromhex, identity)
    serving.private_key = Ed25519PrivateKey.from_private_bytes(key)
    serving.certificate = x509.load_der_x509_certificate(certificate)
    return serving


def fingerprint(certificate: x509.Certificate) -> str:
    return fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))


class Peer(QuicConnectionProtocol):
    """One end of a connection."""

    def __init__(self, *arguments: Any, streams: dict[int, int], **named: Any) -> None:
        """`streams` gives the longest message that may come on each."""
        super().__init__(*arguments, **named)
        self._unframers = {stream: Unframer(most) for stream, most in streams.items()}
        self._has_sent = self._is_up = False
        self._put_off: asyncio.TimerHandle | None = None
        self.has_spoken = False
        """The other end has used the stream for words. Until then a server cannot."""

    def met(self, handshake: events.HandshakeCompleted) -> None: ...

    def heard(self, message: bytes, *, is_datagram: bool) -> None: ...

    def offended(self, what: str) -> None:
        """By a message after which the stream cannot be trusted."""

    def parted(self) -> None: ...

    def say(self, *items: object) -> None:
        self.send(words(*items))

    def send(self, message: bytes, stream: int = WORDS_STREAM) -> None:
        if self._is_up and not self.quic_connection.is_closing():
            self.quic_connection.send_stream_data(stream, framed(message))
            self.transmit_now()

    def toss(self, message: bytes) -> None:
        quic = self.quic_connection
        if self._is_up and not quic.is_closing() and len(message) <= (quic.get_datagram_frame_capacity() or 0):
            quic.send_datagram_frame(message)
            self._has_sent = True
            self.transmit_now()

    def transmit(self) -> None:
        """A station's acknowledgements wait a moment for a move to ride on. Alone, they would double its traffic."""
        if not (self._is_up and self.quic_connection.configuration.is_client) or self.quic_connection.is_closing():
            self.transmit_now()
        elif self._put_off is None:
            self._put_off = asyncio.get_running_loop().call_later(_ACKS_WAIT_S, self.transmit_now)

    def transmit_now(self) -> None:
        if self._put_off:
            self._put_off.cancel()
        self._put_off = None
        super().transmit()

    def quic_event_received(self, event: events.QuicEvent) -> None:
        try:
            if isinstance(event, events.DatagramFrameReceived):
                self.heard(event.data, is_datagram=True)
            elif isinstance(event, events.StreamDataReceived):
                if event.stream_id not in self._unframers:
                    raise MalformedError("a malformed message")
                self.has_spoken = True
                for message in self._unframers[event.stream_id].add(event.data):
                    self.heard(message, is_datagram=False)
            elif isinstance(event, events.HandshakeCompleted):
                self._is_up = True
                self._keep_alive()
                self.met(event)
            elif isinstance(event, events.StopSendingReceived | events.StreamReset):
                self.close()
            elif isinstance(event, events.ConnectionTerminated):
                self._is_up = False
                self.parted()
        except MalformedError as error:
            self._unframers = {}
            self.offended(str(error))

    def _keep_alive(self) -> None:
        if self._is_up and not self.quic_connection.is_closing():
            if not self._has_sent:
                self.quic_connection.send_ping(0)
                self.transmit()
            self._has_sent = False
            asyncio.get_running_loop().call_later(_PING_S, self._keep_alive)
