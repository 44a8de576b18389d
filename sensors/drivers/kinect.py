"""Kinect v2, through pykinect2's COM interfaces.

Its PyKinectRuntime is not used: that needs names which Python and numpy have dropped, cannot tell a new frame from an
old one, and starts a thread that never ends.
"""

import ctypes
import importlib.util
import sys
import time
from collections.abc import Iterator
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from ...base.errors import AffectStageError
from ...base.joints import NAMES
from ...base.packages import require
from ..frames import BodyFrame, Person, person, plane

_BODIES = 6
_PENDING = 0x8000000A
_POLL_S, _WAKING_S, _STALLED_S = 0.002, 3.0, 5.0
_NO_RUNTIME = "The Kinect runtime is missing. Install Microsoft's Kinect for Windows Runtime 2.0 or its SDK."
_UNPLUGGED = "No Kinect is connected. Check its power supply, and its cable to a USB 3 port."


class _WithoutAsserts(SourceFileLoader):
    """pykinect2 asserts the size that a structure has in 32 bits."""

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", optimize=1)


@cache
def _load() -> tuple[Any, Any, type[Exception]]:
    """The runtime's library, pykinect2's interfaces, and the error that they raise."""
    if sys.platform != "win32":
        raise AffectStageError("A Kinect v2 works only on Windows. Run `affect-stage bridge` there, and choose Bridge.")
    try:
        library = ctypes.WinDLL("Kinect20")
    except OSError:
        raise AffectStageError(_NO_RUNTIME) from None
    comtypes = require("comtypes", "comtypes")
    require("comtypes.hresult", "comtypes")
    comtypes._check_version = lambda *_: None  # pykinect2 asks for a comtypes that had no version.
    path = Path(require("pykinect2", "pykinect2").__file__).with_name("PyKinectV2.py")
    loader = _WithoutAsserts("pykinect2.PyKinectV2", str(path))
    interfaces = importlib.util.module_from_spec(importlib.machinery.ModuleSpec(loader.name, loader))
    loader.exec_module(interfaces)
    return library, interfaces, comtypes.COMError


def frames() -> Iterator[BodyFrame | str | None]:
    library, sdk, com_error = _load()
    sensor = ctypes.POINTER(sdk.IKinectSensor)()
    if library.GetDefaultKinectSensor(ctypes.byref(sensor)) < 0 or not sensor:
        raise AffectStageError(_UNPLUGGED)
    try:
        sensor.Open()
        yield from _read(sensor, sdk, com_error)
    except com_error as error:
        raise AffectStageError(
            f"The Kinect runtime failed (0x{_code(error):08X}). Plug the Kinect in again, or restart its service."
        ) from None
    finally:
        sensor.Close()


def _read(sensor: Any, sdk: Any, com_error: type[Exception]) -> Iterator[BodyFrame | str | None]:
    reader = sensor.BodyFrameSource.OpenReader()
    opened_s = fresh_s = time.perf_counter()
    last_stamp = None
    while True:
        try:
            stamp, frame = _latest(reader, sdk)
        except com_error as error:
            if _code(error) != _PENDING and sensor.IsAvailable:
                raise
        else:
            if stamp != last_stamp:
                last_stamp, fresh_s = stamp, frame.time_s
                yield frame
                continue
        time.sleep(_POLL_S)
        now_s = time.perf_counter()
        if not sensor.IsAvailable:
            fresh_s = now_s
            yield _UNPLUGGED if last_stamp is not None or now_s - opened_s > _WAKING_S else None
        elif now_s - fresh_s > _STALLED_S:
            raise AffectStageError("The Kinect is connected but sends nothing. Give it a USB 3 port of its own.")
        else:
            yield None


def _latest(reader: Any, sdk: Any) -> tuple[int, BodyFrame]:
    """The runtime gives no other frame until this one is released, which it is on return."""
    frame, now_s = reader.AcquireLatestFrame(), time.perf_counter()
    bodies = (ctypes.POINTER(sdk.IBody) * _BODIES)()
    frame.GetAndRefreshBodyData(_BODIES, bodies)
    # comtypes releases a body whenever one is taken from the array, so each is taken just once.
    people = tuple(_person(body, sdk) for body in bodies if body and body.IsTracked)
    floor = frame.FloorClipPlane
    return frame.RelativeTime, BodyFrame(now_s, people, plane((floor.x, floor.y, floor.z, floor.w)))


def _person(body: Any, sdk: Any) -> Person:
    joints = (sdk._Joint * len(NAMES))()
    body.GetJoints(len(NAMES), joints)
    places = [(joint.Position.x, joint.Position.y, joint.Position.z) for joint in joints]
    return person(body.TrackingId, places, [joint.TrackingState for joint in joints])


def _code(error: Exception) -> int:
    return int(error.args[0]) & 0xFFFFFFFF
