"""Turns a pose's channels into the bones of one dog."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...base.geometry import Vec3, clamp, mix, pitch_towards, smoothstep, turned, yaw_towards
from ...dogs.skeleton import EYES_OUT_DEG, GRIP, LEGS, PARENTS, SIDES, TAIL, Frame
from ..curves import Array
from .channels import LEAN_DEG_PER_M, Leg, Trunk, split
from .limb import Limb
from .turns import STILL, Turn, about, after, angled, between, carried, minus, pitched, rolled, undone

JAW_DEG, LID_DEG = 30.0, 92.0
MOUTH_OFF_GROUND_M = 0.04
_NOSE_DOWN_DEG, _LOWEST_NECK_DEG, _NECK_CURVE = -58.0, -42.0, 0.18
_SHOULDER_GLIDE, _LEGS_GO_OVER_DEG = 0.28, 25.0
_TAIL_OFF_GROUND_M, _TOES_M = 0.048, 0.075
_TAIL_DEG, _CURL_DEG, _TAIL_LAG = -22.0, 12.0, 0.6


def tail_channel(rise_deg: Array, pitch_deg: Array) -> Array:
    """The value that raises the tail as a whole by so much, on a trunk that is pitched."""
    value: Array = rise_deg - _TAIL_DEG - _CURL_DEG + _TAIL_LAG * pitch_deg
    return value


class Manner(NamedTuple):
    """What an Intent lays over its clips."""

    face: Mapping[str, float]
    head_yaw_deg: float = 0.0
    head_pitch_deg: float = 0.0
    turn_deg: float = 0.0
    """To the left, in each stride."""
    lean_deg: float = 0.0
    target: Vec3 | None = None
    """What the eyes are on, in the dog's own frame."""


class Posed(NamedTuple):
    turns: dict[str, Turn]
    """Of each bone, away from rest, in the dog's own frame."""
    shifts: dict[str, Vec3]
    """Of the bones that slide, in their parents' frames."""
    places: dict[str, Vec3]
    """Of the trunk's joints, the grip and the back."""


class Poser:
    def __init__(self, frame: Frame) -> None:
        self.frame, self._scale, joints = frame, frame.scale, frame.joints
        self.limbs = [Limb(leg, frame) for leg in LEGS]
        parents = PARENTS | {"Back": "Spine", "TailEnd": TAIL[-1]}
        self._parents = parents
        self._offsets = {bone: minus(joints[bone], joints[parent]) for bone, parent in parents.items() if parent}
        _, self._trunk_ahead, self._trunk_up = minus(joints["LeftForeUpper"], joints["Hips"])
        self._trunk_m = math.hypot(self._trunk_ahead, self._trunk_up)
        self._trunk_deg = pitch_towards(0.0, self._trunk_ahead, self._trunk_up)
        neck = minus(joints["Head"], joints["Neck"])
        self._neck_m, self._neck_deg = math.hypot(*neck) * 0.97, pitch_towards(*neck)
        lowest = joints["Neck"][2] + self._neck_m * math.sin(math.radians(_LOWEST_NECK_DEG))
        self._stoop = clamp((lowest - self._head_height(_NOSE_DOWN_DEG)) / frame.fore_drop_m, 0.1, 0.8)
        segments = [self._offsets[bone] for bone in (*TAIL[1:], "TailEnd")]
        self._tail = [(math.hypot(*one), pitched(math.degrees(math.atan2(one[2], -one[1])))) for one in segments]
        self._ears_hang = joints["LeftEarTip"][2] < joints["LeftEar"][2]
        self._head_m = math.hypot(*self._offsets[GRIP])

    def pose(
        self, values: list[float], manner: Manner, settle: Callable[[list[Vec3]], list[Vec3]] | None = None
    ) -> Posed:
        """`settle` may move the paws, once it is known where the pose would have them."""
        trunk, legs = split(values)
        posed = Posed({}, {}, {})
        pitch, gathered_m = self._trunk(posed, trunk, manner)
        self._neck(posed, trunk, manner, pitch)
        self._face(posed, trunk, manner)
        self._wag(posed, trunk, manner.face, pitch)
        stride = 1.0 - manner.face.get("shortSteps", 0.0)
        if trunk.roll:  # Legs go over ahead of the body, which would otherwise roll across them.
            early = smoothstep(abs(trunk.roll) / _LEGS_GO_OVER_DEG)
            legs = [leg._replace(held=min(1.0, leg.held * (1.0 + 3.0 * early))) for leg in legs]
        pairs = list(zip(self.limbs, legs, strict=True))
        paws = [self._paw(posed, limb, leg, stride, manner.turn_deg, gathered_m) for limb, leg in pairs]
        for (limb, leg), paw in zip(pairs, settle(paws) if settle else paws, strict=True):
            self._leg(posed, limb, leg, paw, stride)
        return posed

    def _place(self, posed: Posed, *bones: str) -> None:
        for bone in bones:
            parent = self._parents[bone]
            posed.places[bone] = carried(posed.turns[parent], self._offsets[bone], posed.places[parent])

    def _head_height(self, head_deg: float) -> float:
        """Of the head's joint, when the mouth is at the ground."""
        return MOUTH_OFF_GROUND_M - carried(pitched(head_deg), self._offsets[GRIP])[2]

    def _trunk(self, posed: Posed, trunk: Trunk, manner: Manner) -> tuple[float, float]:
        """Gives its pitch, and how far the hips have come towards the shoulders."""
        frame, face = self.frame, manner.face
        hind_m = trunk.hind_down * frame.hind_drop_m
        fore_m = (trunk.fore_down + trunk.nose_down * self._stoop) * frame.fore_drop_m
        slope = math.asin(clamp((self._trunk_up + hind_m - fore_m) / self._trunk_m, -0.85, 0.85))
        gathered_m = self._trunk_ahead - self._trunk_m * math.cos(slope)
        pitch = math.degrees(slope) - self._trunk_deg + trunk.rear
        wiggle = 4.0 * (face.get("tailLeft", 0.0) - face.get("tailRight", 0.0)) * max(0.0, 1.0 - trunk.hind_down)
        bend = trunk.bend + 0.2 * manner.turn_deg + 0.07 * manner.head_yaw_deg * (1.0 - trunk.absorbed) + wiggle
        roll = rolled(trunk.roll - manner.lean_deg)
        posed.turns["Hips"] = after(roll, angled(-bend, pitch + trunk.arch, trunk.hip_roll))
        posed.turns["Spine"] = after(roll, angled(bend, pitch - trunk.arch, 0.6 * trunk.chest_roll))
        posed.turns["Chest"] = after(roll, angled(1.4 * bend, pitch - trunk.arch, trunk.chest_roll))
        _, y, z = frame.joints["Hips"]
        aside = trunk.right * self._scale - math.radians(0.25 * bend * self._trunk_m + 0.6 * manner.lean_deg * z)
        posed.places["Hips"] = aside, y + trunk.ahead * self._scale + gathered_m, z - hind_m
        posed.shifts["Hips"] = minus(posed.places["Hips"], frame.joints["Hips"])
        self._place(posed, "Spine", "Chest", "Neck", "Back")
        return pitch, gathered_m

    def _neck(self, posed: Posed, trunk: Trunk, manner: Manner, pitch: float) -> None:
        free, face, roll = 1.0 - trunk.absorbed, manner.face, rolled(trunk.roll)
        yaw, nod = manner.head_yaw_deg * free, manner.head_pitch_deg * free
        neck, head = trunk.neck + 0.3 * nod, trunk.head + nod
        if trunk.nose_down:
            rise = (self._head_height(head) - posed.places["Neck"][2]) / self._neck_m
            neck += (math.degrees(math.asin(clamp(rise, -0.9, 0.9))) - self._neck_deg - neck) * trunk.nose_down
        curve, sideways = _NECK_CURVE * (neck - pitch + trunk.arch), trunk.neck_yaw + 0.5 * yaw
        tilt = trunk.tilt + 24.0 * free * (face.get("headTiltRight", 0.0) - face.get("headTiltLeft", 0.0))
        posed.turns["Neck"] = after(roll, angled(0.7 * sideways, neck - curve))
        posed.turns["Nape"] = after(roll, angled(1.3 * sideways, neck + curve, 0.3 * tilt))
        posed.turns["Head"] = posed.turns[GRIP] = after(roll, angled(trunk.head_yaw + yaw, head, tilt))
        self._place(posed, "Nape", "Head", GRIP)

    def _face(self, posed: Posed, trunk: Trunk, manner: Manner) -> None:
        turns, head, shape, size = posed.turns, posed.turns["Head"], manner.face.get, self._head_m
        tongue = min(1.0, trunk.tongue + shape("tongueOut", 0.0))
        turns["Jaw"] = after(head, pitched(-JAW_DEG * clamp(max(trunk.jaw, shape("jawOpen", 0.0)), 0.0, 1.0)))
        turns["Tongue"] = after(turns["Jaw"], pitched(-48.0 * tongue**2))
        posed.shifts["Tongue"] = 0.0, 0.2 * size * tongue, 0.02 * size * tongue
        yaw = nod = 0.0
        if manner.target:
            x, y, z = carried(undone(head), minus(manner.target, posed.places["Head"]))
            ahead = abs(y) + 1e-3  # So that the eyes do not flick across as something passes behind.
            yaw, nod = clamp(0.5 * yaw_towards(x, ahead), -15.0, 15.0), clamp(0.4 * pitch_towards(x, y, z), -9.0, 11.0)
        worry, frown = shape("browInnerUp", 0.0), shape("browDownLeft", 0.0)
        perked, flat, blink = shape("earsUp", 0.0), shape("earsBack", 0.0), shape("eyeBlinkLeft", 0.0)
        shut = 1.0 - (1.0 - blink) * (1.0 - clamp(trunk.lids + 0.2 * frown + 0.08 * worry, 0.0, 1.0))
        across, forwards, _ = carried(undone(head), (0.0, 0.0, -1.0))
        hangs = 1.0 if self._ears_hang else 0.0
        swing = (trunk.ears_back + 30.0 * flat - 14.0 * perked) * (1.0 if hangs else -0.8) - 42.0 * forwards * hangs
        eye = after(head, angled(yaw, nod))
        for side, sign in SIDES.items():
            turns[side + "Eye"] = eye
            hinge = (*turned(1.0, 0.0, -sign * EYES_OUT_DEG), 0.0)
            slant = rolled(sign * (22.0 * worry - 20.0 * frown) * (1.0 - shut))
            turns[side + "Lid"] = after(head, after(slant, about(hinge, -LID_DEG * shut)))
            turns[side + "Brow"] = after(head, rolled(sign * 18.0 * (worry - frown)))
            posed.shifts[side + "Brow"] = 0.0, 0.0, size * (0.025 * worry + 0.018 * perked - 0.02 * frown)
            falling = clamp(50.0 * sign * across, -4.0, 18.0) * hangs
            out = -sign * max(-4.0, trunk.ears_out + 13.0 * perked - 4.0 * flat + falling) * (1.0 if hangs else -0.25)
            turns[side + "Ear"] = after(head, after(pitched(-0.8 * swing), rolled(0.8 * out)))
            turns[side + "EarTip"] = after(head, after(pitched(-1.2 * swing), rolled(1.15 * out + sign * 9 * perked)))

    def _wag(self, posed: Posed, trunk: Trunk, face: Mapping[str, float], pitch: float) -> None:
        up, down = face.get("tailUp", 0.0), face.get("tailDown", 0.0)
        root, tip = (face.get(f"{part}Right", 0.0) - face.get(f"{part}Left", 0.0) for part in ("tail", "tailTip"))
        rise = trunk.tail + _TAIL_DEG + self.frame.tail_deg * (1.0 - down) + 48.0 * up - 42.0 * down - _TAIL_LAG * pitch
        curl = _CURL_DEG + 5.0 * up - 30.0 * down
        height = carried(posed.turns["Hips"], self._offsets[TAIL[0]], posed.places["Hips"])[2]
        roll, upright = rolled(trunk.roll), math.cos(math.radians(trunk.roll))
        for at, (bone, (length, level)) in enumerate(zip(TAIL, self._tail, strict=True)):
            room = (height - _TAIL_OFF_GROUND_M * self._scale) / (length * (1.0 + 0.3 * (3 - at)) + 1e-9)
            lowest = -62.0 * max(room, -0.7)  # Near the arc sine, which would flick the tail as it nears 1.
            angle = max(rise + curl * at, lowest - 40.0 * (1.0 - upright))
            height += length * math.sin(math.radians(angle)) * upright
            sideways = root * (34.0 - 4.0 * at) + tip * 15.0 * at + 0.07 * trunk.roll
            posed.turns[bone] = after(after(roll, pitched(-angle)), after(angled(sideways, 0.0), level))

    def _paw(self, posed: Posed, limb: Limb, leg: Leg, stride: float, turn_deg: float, gathered_m: float) -> Vec3:
        scale, (x, y, z) = self._scale, limb.paw
        out, ahead = limb.side * leg.out * scale, (leg.ahead + leg.travel * stride) * scale
        up = leg.up * scale * (0.7 + 0.3 * stride)
        paw = *turned(x + out, y + ahead + gathered_m * (not limb.is_fore), leg.sweep * turn_deg), z + up
        if leg.held:
            girdle, (x, y, z) = "Chest" if limb.is_fore else "Hips", limb.paw_from_girdle
            x, y, z = mix(
                paw, carried(posed.turns[girdle], (x + out, y + ahead, z + up), posed.places[girdle]), leg.held
            )
            return x, y, max(z, limb.paw[2] + 0.004 * leg.held)
        return paw

    def _leg(self, posed: Posed, limb: Limb, leg: Leg, paw: Vec3, stride: float) -> None:
        name = "Chest" if limb.is_fore else "Hips"
        girdle, (x, y, z) = posed.turns[name], limb.socket
        # A shoulder blade has no joint with the ribs, and glides over them.
        glide = _SHOULDER_GLIDE * leg.travel * stride * self._scale * limb.is_fore
        socket = carried(girdle, (x, y + glide, z), posed.places[name])
        cannon, foot = pitched(leg.cannon + LEAN_DEG_PER_M * leg.travel * stride), pitched(leg.paw)
        if leg.held:
            under = between(STILL, girdle, leg.held)
            cannon, foot = after(under, cannon), after(under, foot)
        else:
            clear = (paw[2] - limb.paw[2]) / (_TOES_M * self._scale)
            foot = pitched(max(leg.paw, -60.0 * clear - 80.0 * clear**3))  # The toes stay out of the ground.
        upper, lower, (x, y, z) = limb.reach(girdle, socket, paw, cannon, leg.splay)
        posed.turns.update(zip(limb.bones, (upper, lower, cannon, foot), strict=True))
        posed.shifts[limb.bones[0]] = x, y + glide, z
