"""Loads pylsl and liblsl, and keeps their discovery on this machine."""

import math
import time
from typing import Any

from ...base.errors import AffectStageError
from ...base.packages import require

# Every outlet shares the discovery port, and a query to 127.0.0.1 reaches one alone. KnownPeers asks each on its own.
_THIS_MACHINE = """
[ports]
IPv6 = disable
[multicast]
ResolveScope = machine
ListenAddress = 127.0.0.1
[lab]
KnownPeers = {127.0.0.1}
"""
_GET_LIBLSL = "Get liblsl 1.17.7 or newer from github.com/sccn/liblsl/releases, and name its file in PYLSL_LIB."


def load_pylsl(*, network: bool) -> Any:
    """liblsl reads its configuration once in a process. On the network, that is the lab's own lsl_api.cfg."""
    try:
        pylsl = require("pylsl", "pylsl")
    except RuntimeError:
        raise AffectStageError(f"liblsl is missing, or does not load on this system. {_GET_LIBLSL}") from None
    if not network:
        try:
            pylsl.set_config_content(_THIS_MACHINE)
        except (AttributeError, NotImplementedError):
            raise AffectStageError(f"This pylsl or liblsl is too old to stay off the network. {_GET_LIBLSL}") from None
    return pylsl


def versions(pylsl: Any) -> str:
    return "pylsl {}, liblsl {}.{}".format(pylsl.__version__, *divmod(pylsl.library_version(), 100))


def clock_lead_s(pylsl: Any) -> float:
    """How far LSL's clock is ahead of `time.perf_counter`, which all processes share. The quickest reading counts."""
    best = math.inf, 0.0
    for _ in range(5):
        before_s, lsl_s, after_s = time.perf_counter(), pylsl.local_clock(), time.perf_counter()
        best = min(best, (after_s - before_s, lsl_s - (before_s + after_s) / 2))
    return best[1]
