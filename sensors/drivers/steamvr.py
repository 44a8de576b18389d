"""Head, controllers and trackers through OpenVR, beside whichever program draws."""

import time
from collections.abc import Iterator
from typing import Any

from ...base.errors import AffectStageError
from ...base.geometry import look_angles
from ...base.packages import require
from ..frames import Device, PoseFrame

_INTERVAL_S = 1 / 90
_NOT_INSTALLED = "SteamVR is not installed. Install it through Steam, and run it once."
_NOT_RUNNING = "SteamVR is not running. Start it."
_NO_HEADSET = "SteamVR finds no headset. Check its cables, and wake it."
# An error's text is empty without SteamVR, so its class has to tell.
_ADVICE = {
    "PathRegistryNotFound": _NOT_INSTALLED,
    "InstallationNotFound": _NOT_INSTALLED,
    "InstallationCorrupt": _NOT_INSTALLED,
    "VRClientDLLNotFound": _NOT_INSTALLED,
    "NoServerForBackgroundApp": _NOT_RUNNING,
    "HmdNotFound": _NO_HEADSET,
    "HmdNotFoundPresenceFailed": _NO_HEADSET,
    "InterfaceNotFound": "This SteamVR is too old. Update it.",
}


def frames() -> Iterator[PoseFrame | str]:
    vr = require("openvr", "openvr")
    try:
        system = vr.init(vr.VRApplication_Background)  # Any other kind would end Blender's session, or start SteamVR.
        poses, event = (vr.TrackedDevicePose_t * vr.k_unMaxTrackedDeviceCount)(), vr.VREvent_t()
        while True:
            while system.pollNextEvent(event):
                if event.eventType == vr.VREvent_Quit:
                    system.acknowledgeQuit_Exiting()
                    raise AffectStageError(_NOT_RUNNING)
            system.getDeviceToAbsoluteTrackingPose(vr.TrackingUniverseStanding, 0.0, poses)
            found = (_device(vr, system, index, pose) for index, pose in enumerate(poses) if pose.bPoseIsValid)
            devices = tuple(filter(None, found))
            yield PoseFrame(time.perf_counter(), devices) if devices else "SteamVR tracks nothing. Wake the devices."
            time.sleep(_INTERVAL_S)
    except vr.error_code.OpenVRError as error:
        cause = type(error).__name__.rpartition("_")[2]
        raise AffectStageError(_ADVICE.get(cause, f"SteamVR failed ({cause}). Restart it.")) from None
    finally:
        vr.shutdown()


def _device(vr: Any, system: Any, index: int, pose: Any) -> Device | None:
    kind = system.getTrackedDeviceClass(index)
    role = {vr.TrackedDeviceClass_HMD: "head", vr.TrackedDeviceClass_GenericTracker: "tracker"}.get(kind)
    trigger, stop = 0.0, False
    if kind == vr.TrackedDeviceClass_Controller:
        hands = {vr.TrackedControllerRole_LeftHand: "left", vr.TrackedControllerRole_RightHand: "right"}
        role = hands.get(system.getControllerRoleForTrackedDeviceIndex(index))
        is_known, state = system.getControllerState(index)
        if is_known:
            trigger, stop = state.rAxis[1].x, bool(state.ulButtonPressed >> vr.k_EButton_ApplicationMenu & 1)
    if role is None:
        return None
    # Indices change as devices come and go.
    serial = system.getStringTrackedDeviceProperty(index, vr.Prop_SerialNumber_String) if role == "tracker" else ""
    x, y, z = pose.mDeviceToAbsoluteTracking.m
    angles = look_angles((-x[2], z[2], -y[2]), y[0], y[1])
    return Device(role, serial, (x[3], -z[3], y[3]), angles, trigger, stop)
