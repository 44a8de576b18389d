"""The trainee's station and a coach's on two hosts, which are network namespaces of our own: `network.py`, as root."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import affect_stage
from affect_stage.base.observation import Observation
from affect_stage.link.host import Host
from affect_stage.link.station import Station
from affect_stage.session.realtime import RealtimeRun
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup

TRAINEE, COACH = "192.0.2.1", "192.0.2.2"


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


def frames(seconds=60):
    end_s = time.perf_counter() + seconds
    while (now_s := time.perf_counter()) < end_s:
        yield now_s
        time.sleep(0.01)
    raise TimeoutError


def coach():
    """It is given a code on each line, and says how it fared."""
    ip("link set lo up")
    print("up", flush=True)
    for number, code in enumerate(sys.stdin):
        if not number:
            ip(f"address add {COACH}/24 dev coach")
            ip("link set coach up")
        station = Station(TRAINEE, code)
        for now_s in frames():
            station.poll(now_s)
            if station.setup and not station._serial:
                station.tag("From afar")
            if station.faults or (station.setup and not station.orders_waiting):
                break
        station.close()
        Path(sys.argv[2], f"answer{number}").write_text(" ".join(station.faults))


def trainee(folder):
    command = ["unshare", "--net", sys.executable, "-P", __file__, "coach", folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as other:
        other.stdout.readline()
        ip(f"link add trainee type veth peer name coach netns {other.pid}")
        for words in ("link set lo up", f"address add {TRAINEE}/24 dev trainee", "link set trainee up"):
            ip(words)
        for number, network in enumerate((False, True)):
            host, answer, code = Host(network=network), folder / f"answer{number}", None
            host.begin(run := RealtimeRun(Recorder(folder / str(network), new_setup("classroom", {}), "", "check"), []))
            for now_s in frames():
                host.poll(now_s)
                run.advance(0.01, Observation())
                if host.codes and not code:
                    print(code := host.codes["coach"], file=other.stdin)
                if answer.exists():
                    break
            host.close()
            run.end()
            tags = affect_stage.list_tags(run.recorder.folder)
            print(f"With Network {'on' if network else 'off'}: {len(tags)} tag. {answer.read_text()}")
            assert len(tags) == network and ("Nothing answers" in answer.read_text()) != network


if sys.argv[1:2] == ["coach"]:
    coach()
elif sys.argv[1:] == ["trainee"]:
    with tempfile.TemporaryDirectory() as scratch:
        trainee(Path(scratch))
else:
    subprocess.run(["unshare", "--net", sys.executable, "-P", __file__, "trainee"], check=True)
