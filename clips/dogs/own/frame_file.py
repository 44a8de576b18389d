"""The proportions of a user's dog, as a library keeps them."""

from pathlib import Path

import numpy as np

from ....base.errors import InputError
from ....base.files import replacing
from ....dogs.skeleton import JOINTS, Frame

FORMAT = 1


def write_frame(path: Path, frame: Frame) -> None:
    joints, rest = [frame.joints[name] for name in JOINTS], (frame.fore_drop_m, frame.hind_drop_m, frame.tail_deg)
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, format=FORMAT, joints=np.array(joints), rest=np.array(rest))


def read_frame(path: Path) -> Frame:
    try:
        with np.load(path, allow_pickle=False) as stored:
            version, joints, rest = int(stored["format"]), stored["joints"].tolist(), stored["rest"].tolist()
        if version <= FORMAT:
            return Frame({name: (x, y, z) for name, (x, y, z) in zip(JOINTS, joints, strict=True)}, *rest)
    except Exception:  # numpy and zipfile have many ways to say that a file is damaged.
        raise InputError(f"{path}: missing or damaged. Import the dog again.") from None
    raise InputError(f"{path}: saved by a newer Affect Stage. Update the add-on.")
