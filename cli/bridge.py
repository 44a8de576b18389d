"""`bridge`: checks its flags, and serves the device."""

import math
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..base.errors import unknown_name
from ..base.numbers import checked_number
from ..base.progress import announce
from ..sensors.bridge import relay
from ..sensors.choices import VMC_PORT, Choices
from ..sensors.drivers.recorded import read_skeletons
from ..sensors.pairing import DEFAULT_PORT

_DEVICES = ("kinect", "openvr", "vmc", "recording")


def serve(parsed: Namespace) -> dict[str, Any]:
    device = (parsed.device or ("recording" if parsed.input else "kinect")).casefold()
    if device not in _DEVICES:
        raise unknown_name("device", device, _DEVICES)
    port = round(checked_number(parsed.port or DEFAULT_PORT, "port", 0, 65_535))
    vmc_port = round(checked_number(parsed.vmc_port or VMC_PORT, "vmc-port", 1, 65_535))
    seconds = math.inf if parsed.seconds is None else checked_number(parsed.seconds, "seconds", 0, 1e9)
    source = Choices(vmc_port=vmc_port, vmc_sender=parsed.vmc_sender, file=parsed.input or "").source(device)
    if device == "recording":
        read_skeletons(Path(parsed.input))  # A bad file is refused at once, and not tried for ever.
    return relay(source, parsed.host, port, parsed.code, seconds, announce)
