"""frames.py [NAME]...: plays scenes live, prints the table of docs/benchmarks.md, and fails if a frame opens
a file, imports a module or starts a process. Each scene has a process of its own, in which nothing is loaded yet."""

import gc
import os
import statistics
import subprocess
import sys
import threading
import time
import traceback

from affect_stage.cli.bench_frames import PLAYS, frame_times, percentile_99, playing

WAITS = ("open", "import", "os.mkdir", "os.listdir", "os.scandir", "os.rename", "os.remove", "subprocess.Popen")
LONGEST_COLLECTION_MS = 5.0


class Watch:
    def __init__(self, live):
        self.live, self.is_in_frame, self.waits, self.collection_ms, self.drawn = live, False, {}, 0.0, (0, 0)
        sys.addaudithook(self.audit)
        gc.callbacks.append(self.collecting)

    def audit(self, event, arguments):
        if self.is_in_frame and event in WAITS and threading.current_thread() is threading.main_thread():
            self.is_in_frame = False
            self.waits[f"{event} {arguments[0]}"] = "".join(traceback.format_stack(limit=7)[:-1])
            self.is_in_frame = True

    def collecting(self, phase, _):
        if phase == "start":
            self.began_s = time.thread_time()
        elif self.is_in_frame:
            self.collection_ms = max(self.collection_ms, 1000 * (time.thread_time() - self.began_s))

    def over(self, frames):
        for number, frame in enumerate(frames):
            self.is_in_frame = False
            if number % 450 == 90:
                layer = self.live.viewport.window.view_layer
                shown = [one for one in layer.objects if one.type == "MESH" and one.visible_get(view_layer=layer)]
                self.drawn = max(self.drawn, (sum(len(one.data.vertices) for one in shown), len(shown)))
            yield lambda frame=frame: self.during(frame)

    def during(self, frame):
        self.is_in_frame = True
        frame()
        self.is_in_frame = False


def check(name):
    with playing(PLAYS[name]) as (live, frames):
        watch = Watch(live)
        times, bare = frame_times(watch.over(frames))
    yardstick_ms = statistics.fmean(bare)
    median, slow, (vertices, objects) = statistics.median(times), percentile_99(times), watch.drawn
    print(
        f"| {name} | {median:.1f} | {slow:.1f} | {median / yardstick_ms:.1f} | {slow / yardstick_ms:.1f} | {objects} "
        f"| {round(vertices, -3):,} |  longest {max(times):.0f} ms, collection {watch.collection_ms:.1f} ms, "
        f"the yardstick's own 99th percentile {percentile_99(bare) / yardstick_ms:.1f}"
    )
    for wait, stack in watch.waits.items():
        print(f"In a frame: {wait}\n{stack}")
    return not watch.waits and watch.collection_ms <= LONGEST_COLLECTION_MS


if len(names := sys.argv[1:] or PLAYS) > 1:
    sys.exit(max(subprocess.call([sys.executable, "-P", __file__, name]) for name in names))
has_passed = check(names[0])
sys.stdout.flush()
os._exit(not has_passed)
