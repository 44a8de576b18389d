"""For the benchmarks: a calibrated body sensor with two people at 30 Hz, six OpenVR devices and a microphone."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import count

import numpy as np

from ..base.addresses import LOOPBACK
from ..base.errors import AffectStageError
from ..base.geometry import turned
from ..base.observation import TICK_HZ, Head, Observation
from ..base.voice import Voice
from ..sensors.choices import Choices
from ..sensors.frames import BodyFrame, Device, PoseFrame, SoundFrame, person
from ..sensors.hub import Hub
from ..sensors.link import Link
from ..sensors.microphone import Microphone
from ..sensors.placement import levelled
from ..sensors.play_area import PlayArea
from ..sensors.server import Server
from ..sensors.sources import RemoteBridge
from ..sensors.steadying import usual_skeleton
from ..sound.samples import RATE
from ..sound.speech.listener import VOICE_HZ

LOST = "The benchmark's sensors were lost. Run it again on a quieter machine."
_MOST_SETTLING_TICKS = 4000
_FLOOR = 0.0, 1.0, 0.0, 1.0
_FROM_SENSOR_M = 2.5
_HEAD = Head((0.0, -_FROM_SENSOR_M, 1.6), (0.0, 0.0, 0.0))
_VOICE = Voice(0.0, -25.0, 3.0, 140.0, 0.2)
ROOM = PlayArea((0.0, 0.0, 0.0), 0.0)
_WORN = (
    ("head", 0.0, 1.6),
    ("left", -0.3, 1.0),
    ("right", 0.3, 1.0),
    ("tracker", 0.0, 0.95),
    ("tracker", -0.1, 0.1),
    ("tracker", 0.1, 0.1),
)


class SimulatedSensors:
    """The drivers' ends of real sockets, and the hub and the microphone that a run would read them through."""

    def __init__(self, open_ones: ExitStack) -> None:
        self._noise, self._ticks = np.random.default_rng(1), count()
        self._shape = usual_skeleton()
        self._servers = [open_ones.enter_context(closing(Server(LOOPBACK, 0, ""))) for _ in range(3)]
        *others, heard = (Link(RemoteBridge(f"{LOOPBACK}:{server.port}", "")) for server in self._servers)
        self.hub = open_ones.enter_context(closing(Hub(Choices(), lambda: None, lambda message, error=False: None)))
        self.hub.links = {str(number): link for number, link in enumerate(others)}
        self.microphone = Microphone(Choices(), lambda: None, lambda message, error=False: None)
        self.microphone.link.close()
        self.microphone.link = open_ones.enter_context(closing(heard))

    def settle(self) -> None:
        """Until every sensor is read. A link hangs up while a large stage is built, and must dial again."""
        links, good = (*self.hub.links.values(), self.microphone.link), 0
        for _ in range(_MOST_SETTLING_TICKS):
            for server in self._servers:
                server.tend()
            self.send()
            self._merged()
            self.microphone.poll(now_s := time.perf_counter())
            good = good + 1 if all(link.status(now_s).state == "live" for link in links) else 0
            if good == TICK_HZ:
                return
            time.sleep(0.005)
        raise AffectStageError(LOST)

    def send(self, head: Head = _HEAD) -> None:
        """A tick's frames. This is the drivers' work, which a run leaves to other processes."""
        (kinect, openvr, microphone), noise, tick = self._servers, self._noise, next(self._ticks)
        now_s, (dx, dy, dz), (x, y, _) = time.perf_counter(), noise.normal(0.0, 0.01, 3).tolist(), head.position
        devices = (Device(role, f"{out} {z}", (x + out + dx, y + dy, z + dz), (dx, dy, dz)) for role, out, z in _WORN)
        openvr.send(PoseFrame(now_s, tuple(devices)))
        if tick % 3 == 0:
            # The sensor goes along, or a script would walk out of its body.
            east, north = turned(0.0, _FROM_SENSOR_M, yaw_deg := head.angles[0] if head.angles else 0.0)
            self.hub.fusion.calibration = levelled(_FLOOR).within(PlayArea((x + east, y + north, 0.0), yaw_deg))
            off = (noise.normal((1.5 * id, -0.08, _FROM_SENSOR_M), 0.01, self._shape.shape) for id in range(2))
            kinect.send(BodyFrame(now_s, tuple(person(id, self._shape + by) for id, by in enumerate(off)), _FLOOR))
        if tick % round(TICK_HZ / VOICE_HZ) == 0:
            microphone.send(SoundFrame(now_s, _VOICE, 0.3, noise.bytes(2 * round(RATE / VOICE_HZ))))

    def read_body(self) -> None:
        """What a run does with the body sensor's and the trackers' frames."""
        if not ((seen := self._merged()).body and all(seen.trackers)):
            raise AffectStageError(LOST)

    def _merged(self) -> Observation:
        self.hub.poll(now_s := time.perf_counter())
        return self.hub.fusion.merge(Observation(_HEAD), now_s, ROOM)


@contextmanager
def simulated_sensors() -> Iterator[SimulatedSensors]:
    with ExitStack() as open_ones:
        (sensors := SimulatedSensors(open_ones)).settle()
        yield sensors
