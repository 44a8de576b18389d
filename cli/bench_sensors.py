"""For the benchmark: a calibrated body sensor with two people at 30 Hz, and six OpenVR devices at 90 Hz."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import numpy as np

from ..base.addresses import LOOPBACK
from ..base.errors import AffectStageError
from ..base.joints import NAMES
from ..base.observation import Head, Observation
from ..sensors.choices import Choices
from ..sensors.frames import BodyFrame, Device, PoseFrame, person
from ..sensors.hub import Hub
from ..sensors.link import Link
from ..sensors.placement import levelled
from ..sensors.play_area import PlayArea
from ..sensors.server import Server
from ..sensors.sources import RemoteBridge

_FLOOR = 0.0, 1.0, 0.0, 1.0
_HEAD = Head((0.0, -2.5, 1.6), (0.0, 0.0, 0.0))
_ROOM = PlayArea((0.0, 0.0, 0.0), 0.0)
_WORN = (
    ("head", 0.0, 1.6),
    ("left", -0.3, 1.0),
    ("right", 0.3, 1.0),
    ("tracker", 0.0, 0.95),
    ("tracker", -0.1, 0.1),
    ("tracker", 0.1, 0.1),
)


@contextmanager
def simulated_sensors() -> Iterator[tuple[Callable[[], None], Callable[[], None]]]:
    """Yields what sends a tick's frames over real sockets, and what a run does to read them."""
    noise, ticks = np.random.default_rng(1), count()
    shape = noise.uniform(-0.3, 0.3, (len(NAMES), 3))
    with ExitStack() as open_ones:
        kinect, openvr = servers = [open_ones.enter_context(closing(Server(LOOPBACK, 0, ""))) for _ in range(2)]
        hub = open_ones.enter_context(closing(Hub(Choices(), lambda: None, lambda message, error=False: None)))
        hub.links = {str(server.port): Link(RemoteBridge(f"{LOOPBACK}:{server.port}", "")) for server in servers}
        hub.fusion.calibration = levelled(_FLOOR)

        def send() -> None:
            now_s, (dx, dy, dz) = time.perf_counter(), noise.normal(0.0, 0.01, 3).tolist()
            devices = (Device(role, f"{x} {z}", (x + dx, dy - 2.5, z + dz), (dx, dy, dz)) for role, x, z in _WORN)
            openvr.send(PoseFrame(now_s, tuple(devices)))
            if next(ticks) % 3 == 0:
                people = (person(id, shape + noise.normal((1.5 * id, 0.3, 2.5), 0.01, shape.shape)) for id in range(2))
                kinect.send(BodyFrame(now_s, tuple(people), _FLOOR))

        def merged() -> Observation:
            hub.poll(now_s := time.perf_counter())
            return hub.fusion.merge(Observation(_HEAD), now_s, _ROOM)

        def read() -> None:
            if not ((seen := merged()).body and all(seen.trackers)):
                raise AffectStageError("The benchmark's sensors were lost. Run it again on a quieter machine.")

        for _ in range(100):
            for server in servers:
                server.tend()
            send()
            merged()
            time.sleep(0.005)
        yield send, read
