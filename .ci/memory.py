"""memory.py FOLDER [CASE]...: an hour's run must need no more memory than a minute's, within 20%.

Each run is a process of its own, and includes its summary and report.
"""

import os
import subprocess
import sys
from pathlib import Path

MOST_RATIO = 1.2
RUN = "-m affect_stage run {} --seconds {{seconds}} --out {{case}}-{{seconds}}"
CASES = {
    "proxemics": RUN.format("proxemics --script intruder"),
    "trace": RUN.format("proxemics --input proxemics-{seconds}/participant.csv"),
    "skeleton": RUN.format("proxemics --input skeleton.csv --set start_distance_m=3"),
    "territory": RUN.format("territory --set interaction_s={seconds}"),
    "presentation": RUN.format("presentation --script uneven --set talk_s={seconds}"),
    "live": f"{Path(__file__).resolve().with_name('live_run.py')} live-{{seconds}} {{seconds}}",
}
STANDING = Path(__file__).resolve().parents[2] / "shared/data/skeletons/ap1_test1.csv"


def write_skeleton(path, seconds):
    """A real person's first frame, at 30 Hz."""
    header, first = STANDING.read_text().splitlines()[:2]
    with path.open("w") as file:
        print(header, file=file)
        file.writelines(f"{frame / 30:.4f},{first.partition(',')[2]}\n" for frame in range(30 * seconds + 1))


def peak_mb(folder, case, seconds):
    if case == "skeleton":
        write_skeleton(Path(folder, "skeleton.csv"), seconds)
    words = CASES[case].format(case=case, seconds=seconds).split()
    child = subprocess.Popen([sys.executable, "-P", *words], cwd=folder, stdout=subprocess.DEVNULL)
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
