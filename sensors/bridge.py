"""`bridge`: runs a device's driver on this computer, as the add-on would, and serves its frames to others."""

import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

from .frames import BodyFrame
from .link import Link
from .server import Server
from .sources import Source

_NAP_S = 0.002


def relay(
    source: Source, host: str, port: int, code: str, seconds: float, say: Callable[[str], None]
) -> dict[str, Any]:
    """Goes on for `seconds`, or until it is interrupted. Returns what it saw."""
    with closing(Server(host, port, code)) as server, closing(Link(source)) as link:
        say(f"Listening on {host}, port {server.port}. Ctrl+C stops it.")
        began_s, said, count, people = time.perf_counter(), "", 0, 0
        with suppress(KeyboardInterrupt):
            while (now_s := time.perf_counter()) - began_s < seconds:
                for frame in link.read(now_s):
                    server.send(frame)
                    count += 1
                    people = max(people, len(frame.people) if isinstance(frame, BodyFrame) else 0)
                server.report(link.fault)
                if (news := f"{link.fault or link.status(now_s).state.title() + '.'} Readers: {server.tend()}") != said:
                    say(said := news)
                time.sleep(_NAP_S)
        status = link.status(time.perf_counter())
        return {
            "state": status.state,
            "advice": status.advice,
            "frames": count,
            "rate_hz": round(status.rate_hz, 1),
            "most_people": people,
        }
