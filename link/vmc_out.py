"""Sends one character's pose and face over the VMC protocol, for another renderer or a robot."""

import socket
import struct
from collections.abc import Mapping
from contextlib import suppress

import numpy as np

from ..base.addresses import LOOPBACK, parse_address
from ..base.errors import AffectStageError
from ..base.face_shapes import SHAPES
from ..base.packages import require
from ..clips.curves import Array
from ..clips.quaternions import from_matrices
from ..clips.retarget.rest import rest_turns
from ..clips.standard import BONES, FINGERS, PARENTS, SIDES
from ..sensors.choices import VMC_PORT

VMC_HZ = 30
_TRUNK = {"Hips": "Hips", "Spine": "Spine", "Spine1": "Chest", "Spine2": "UpperChest", "Neck": "Neck", "Head": "Head"}
_LIMBS = {
    **{"UpLeg": "UpperLeg", "Leg": "LowerLeg", "Foot": "Foot", "ToeBase": "Toes"},
    **{"Shoulder": "Shoulder", "Arm": "UpperArm", "ForeArm": "LowerArm", "Hand": "Hand", "Eye": "Eye"},
    **{
        f"Hand{finger}{joint}": finger.replace("Pinky", "Little") + part
        for finger in FINGERS
        for joint, part in enumerate(("Proximal", "Intermediate", "Distal"), 1)
    },
}
_UNITY_NAMES = _TRUNK | {side + bone: side + name for side in SIDES for bone, name in _LIMBS.items()}
_PARENTS = PARENTS | {f"{side}Eye": "Head" for side in SIDES}
SENT_BONES = (*BONES, *(f"{side}Eye" for side in SIDES))
_TO_UNITY = np.array(((-1.0, 0.0, 0.0), (0.0, 0.0, 1.0), (0.0, -1.0, 0.0)))
"""Our rigs face -Y with Z up. Unity's face +Z with Y up, and it is left-handed."""
_PRESETS = {
    **{"A": ("jawOpen", 2.5), "Blink_L": ("eyeBlinkLeft", 1.0), "Blink_R": ("eyeBlinkRight", 1.0)},
    **{"Fun": ("mouthSmileLeft", 1.0), "Angry": ("browDownLeft", 0.9), "Sorrow": ("browInnerUp", 0.8)},
}
"""For a VRM with no ARKit shapes: the shape that stands for each of its expressions, and a gain."""
_BUNDLE, _MOST_BYTES = b"#bundle\0" + (1).to_bytes(8), 1400


class VmcSender:
    def __init__(self, address: str, heads: Mapping[str, Array]) -> None:
        """`heads` are where the body's bones start at rest. VMC's rest is the T pose, which ours need not be."""
        self._build = require("pythonosc.osc_message_builder", "python-osc").build_msg
        host, port = parse_address(address.strip() or LOOPBACK, VMC_PORT, "VMC receiver's")
        self._socket = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.connect((host, port))
        except OSError as error:
            self._socket.close()
            raise AffectStageError(f"The VMC receiver {host} cannot be reached ({error.strerror}). Check it.") from None
        self._socket.setblocking(False)
        at_rest = rest_turns({bone: heads[bone] for bone in BONES})
        self._at_rest = np.array([at_rest.get(bone, at_rest["Head"]) for bone in SENT_BONES])
        self._parents = [SENT_BONES.index(_PARENTS[bone] or bone) for bone in SENT_BONES]
        places = np.array([heads[bone] for bone in SENT_BONES])
        self._offsets = (
            np.einsum("bji,bj->bi", self._at_rest[self._parents], places - places[self._parents]) @ _TO_UNITY.T
        )
        self._bones = [self._start_of("Bone/Pos", _UNITY_NAMES[bone], 7) for bone in SENT_BONES]
        shapes = {name: (name, 1.0) for name in SHAPES} | _PRESETS
        self._shapes = [(self._start_of("Blend/Val", name, 1), shape, gain) for name, (shape, gain) in shapes.items()]
        self._fixed = [self._message("Root/Pos", ["root", *(0.0,) * 6, 1.0]), self._message("OK", [1])]
        self._apply = self._message("Blend/Apply", [])

    def send(self, turns: Array, hips: Array, face: Mapping[str, float], time_s: float) -> None:
        """`turns` has SENT_BONES' rotations away from rest, in the rig's axes. The character stays in place."""
        posed = _TO_UNITY @ turns @ self._at_rest @ _TO_UNITY.T
        local = posed[self._parents].swapaxes(1, 2) @ posed
        local[0], self._offsets[0] = posed[0], _TO_UNITY @ hips
        rows = np.column_stack((self._offsets, np.roll(from_matrices(local), -1, axis=1))).astype(">f4")
        messages = [
            *self._fixed,
            self._message("T", [float(time_s)]),
            *(start + row.tobytes() for start, row in zip(self._bones, rows, strict=True)),
            *(start + struct.pack(">f", min(1.0, gain * face.get(shape, 0.0))) for start, shape, gain in self._shapes),
            self._apply,
        ]
        bundles = [_BUNDLE]
        for message in messages:
            bundles += [_BUNDLE] * (len(bundles[-1]) + 4 + len(message) > _MOST_BYTES)
            bundles[-1] += len(message).to_bytes(4) + message
        for bundle in bundles:
            with suppress(OSError):  # The receiver may not have started.
                self._socket.send(bundle)

    def close(self) -> None:
        self._socket.close()

    def _message(self, address: str, values: list[object]) -> bytes:
        return bytes(self._build(f"/VMC/Ext/{address}", values).dgram)

    def _start_of(self, address: str, name: str, numbers: int) -> bytes:
        """Building a hundred messages would cost a frame a millisecond, so only their numbers are renewed."""
        return self._message(address, [name, *(0.0,) * numbers])[: -4 * numbers]
