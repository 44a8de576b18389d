"""memory.py FOLDER [CASE]...: an hour's `run` must need no more memory than a minute's, within 20%.

Each run is a process of its own, and includes its summary and report.
"""

import os
import subprocess
import sys
from pathlib import Path

MOST_RATIO = 1.2
CASES = {
    "proxemics": "proxemics --script intruder",
    "trace": "proxemics --input proxemics-{seconds}/participant.csv",
    "territory": "territory --set interaction_s={seconds}",
    "presentation": "presentation --script uneven --set talk_s={seconds}",
}


def peak_mb(folder, case, seconds):
    words = f"run {CASES[case]} --seconds {{seconds}} --out {case}-{{seconds}}".format(seconds=seconds).split()
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "affect_stage", *words], cwd=folder, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, words
    return usage.ru_maxrss / 1024


def main(folder, *cases):
    Path(folder).mkdir(exist_ok=True)
    ratios = []
    for case in cases or CASES:
        minute, hour = (peak_mb(folder, case, seconds) for seconds in (60, 3600))
        ratios.append(hour / minute)
        print(f"{case}: a minute {minute:.1f} MB, an hour {hour:.1f} MB, {ratios[-1]:.2f} times", flush=True)
    assert max(ratios) <= MOST_RATIO


main(*sys.argv[1:])
