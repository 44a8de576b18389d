"""Passes datagrams between one station and the trainee's, on loopback. It counts them, and can be a bad network."""

import heapq
import random
import selectors
import socket
import threading
import time
from contextlib import suppress
from itertools import count

from ..base.addresses import LOOPBACK

_UDP_AND_IP_BYTES = 28


class Relay:
    def __init__(
        self, port: int, loss: float = 0.0, delay_s: float = 0.0, jitter_s: float = 0.0, seed: int = 0
    ) -> None:
        """Each way, a datagram is lost or is delayed by `delay_s`, give or take `jitter_s`, which reorders them."""
        self.loss, self._delay_s, self._jitter_s, self._chance = loss, delay_s, jitter_s, random.Random(seed)
        self.bytes_up = self.bytes_down = 0
        """To the trainee's station and from it, with their headers."""
        self.carried: list[bytes] | None = None
        """Every datagram is added to it, if it is a list."""
        self._socket, self._trainee = socket.socket(socket.AF_INET, socket.SOCK_DGRAM), (LOOPBACK, port)
        self._socket.bind((LOOPBACK, 0))
        self.address = "{}:{}".format(*self._socket.getsockname())
        self._is_over, self._thread = False, threading.Thread(target=self._pass_on, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_over = True
        self._thread.join()
        self._socket.close()

    def _pass_on(self) -> None:
        waiting: list[tuple[float, int, bytes, tuple[str, int]]] = []
        order, station = count(), self._trainee
        with selectors.DefaultSelector() as selector:
            selector.register(self._socket, selectors.EVENT_READ)
            while not self._is_over:
                with suppress(OSError):
                    while waiting and waiting[0][0] <= time.perf_counter():
                        self._socket.sendto(*heapq.heappop(waiting)[2:])
                    if not selector.select(waiting[0][0] - time.perf_counter() if waiting else 0.05):
                        continue
                    data, sender = self._socket.recvfrom(65_535)
                    is_up = sender != self._trainee
                    station = sender if is_up else station
                    self._count(data, is_up=is_up)
                    if self._chance.random() >= self.loss:
                        due_s = time.perf_counter() + self._delay_s + self._chance.uniform(-1, 1) * self._jitter_s
                        heapq.heappush(waiting, (due_s, next(order), data, self._trainee if is_up else station))

    def _count(self, data: bytes, *, is_up: bool) -> None:
        self.bytes_up += (len(data) + _UDP_AND_IP_BYTES) * is_up
        self.bytes_down += (len(data) + _UDP_AND_IP_BYTES) * (not is_up)
        if self.carried is not None:
            self.carried.append(data)
