"""Plays a skeleton trace over and over, as a Kinect would send it."""

import time
from collections.abc import Iterator
from pathlib import Path

from ...base.errors import InputError
from ..frames import BodyFrame
from ..skeleton_csv import Skeletons
from ..trace import Trace

_REST_S, _NAP_S = 0.1, 0.005


def read_skeletons(path: Path) -> Skeletons:
    if (skeletons := Trace(path).skeletons) is None:
        raise InputError(f"{path}: holds no skeleton. Choose a trace with the columns SpineBase_x and so on.")
    return skeletons


def frames(path: str) -> Iterator[BodyFrame | None]:
    recorded = list(read_skeletons(Path(path)).frames())
    while True:
        began_s = time.perf_counter()
        for frame in recorded:
            while (wait_s := began_s + frame.time_s - time.perf_counter()) > 0:
                time.sleep(min(wait_s, _NAP_S))
                yield None
            yield frame._replace(time_s=time.perf_counter())
        time.sleep(_REST_S)
