"""unshare --mount python full_disk.py FOLDER: fills a real, small file system under runs with and without a stage."""

import os
import shutil
import subprocess
import sys
import traceback
from pathlib import Path

import bpy

import affect_stage
from affect_stage.operators.lifetime import stop_run
from affect_stage.operators.state import STATE

DISK = Path(sys.argv[1]).resolve()


def resize(kilobytes):
    subprocess.run(["mount", "-o", f"remount,size={kilobytes}k", DISK], check=True)


def fill():
    used = shutil.disk_usage(DISK).used
    resize(max(4, used // 1024))


def command(*words):
    done = subprocess.run([sys.executable, "-P", "-m", "affect_stage", *words], capture_output=True, text=True)
    return done.returncode, done.stderr.strip()


def is_clear(message):
    print(" ", message, flush=True)
    return "No space left" in message and str(DISK) in message and "\n" not in message and "Errno" not in message


def recovers(folder):
    resize(10_000)
    assert not list(folder.glob("unfinished-*"))
    assert affect_stage.report(folder)["seconds"] > 0 and affect_stage.replay(folder) == []
    shutil.rmtree(folder)


def headless():
    folder = DISK / "run"
    for kilobytes in (8, 24):  # Too small to open a recording in.
        resize(kilobytes)
        status, message = command("run", "proxemics", "--out", folder)
        assert status and is_clear(message) and not list(folder.iterdir())
    resize(10_000)
    affect_stage.run("proxemics", folder, seconds=10)
    whole = shutil.disk_usage(DISK).used // 1024
    shutil.rmtree(folder)
    for kilobytes in (whole // 2, whole - 8):  # In mid-run, and under the report.
        resize(kilobytes)
        status, message = command("run", "proxemics", "--out", folder, "--seconds", "10")
        assert status == 1 and is_clear(message)
        fill()
        status, message = command("report", folder)
        assert status == 1 and is_clear(message)
        recovers(folder)


def live(last_act):
    resize(10_000)
    bpy.ops.affect_stage.start()
    clock = (1 + frame / 10 for frame in range(1000))
    for _ in range(20):
        STATE.live.frame(next(clock))
    folder = STATE.live.run.recorder.folder
    fill()
    try:  # As the modal operator does.
        for now_s in clock if last_act != "stop" else ():
            STATE.live.frame(now_s)
            if last_act == "pause":
                STATE.live.toggle_pause()
        stop_run("the operator")
        message = STATE.message
    except affect_stage.AffectStageError as error:
        stop_run("a fault")
        message = str(error)
    assert is_clear(message) and STATE.live is None and len(bpy.data.scenes) == 1
    recovers(folder)


def main():
    DISK.mkdir(exist_ok=True)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "small", DISK], check=True)
    os.environ["AFFECT_STAGE_CONFIG"] = str(DISK / "config")
    headless()
    affect_stage.register()
    chosen = bpy.context.scene.affect_stage
    chosen.display, chosen.recordings_folder = "DESKTOP", str(DISK)
    for last_act in ("play", "pause", "stop"):
        live(last_act)


try:
    main()
except BaseException:
    traceback.print_exc()
    os._exit(1)
os._exit(0)
