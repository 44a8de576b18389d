"""speaker.py PIPE SAMPLES: feeds ALSA's pipe in real time, as a stereo microphone at 44,100 Hz would."""

import fcntl
import itertools
import os
import select
import sys
import time

import numpy as np

pipe, sound, due_s = os.open(sys.argv[1], os.O_RDWR), np.load(sys.argv[2]).astype(np.float32), 0.0
fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 18)
# ALSA reads 0.2 s at once, and makes a short read up with garbage.
for start in itertools.count(0, 8820):
    while time.monotonic() < due_s or select.select([pipe], [], [], 0)[0]:
        time.sleep(0.002)
    os.write(pipe, np.take(sound, range(start, start + 8820), mode="wrap").repeat(2).tobytes())
    due_s = max(due_s, time.monotonic() - 0.3) + 0.2
