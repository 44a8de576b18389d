"""Which sensors this computer has, and where they stand. They belong to the room, and so to no .blend file."""

import ipaddress
import os
import sys
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

import numpy as np

from ..base.errors import InputError, unknown_name
from ..base.files import damage_in, read_json, write_json
from .calibration import Calibration
from .placement import Placement
from .sources import ChildProcess, RemoteBridge, Source

FORMAT = 1
VMC_PORT = 39539
BODY_SOURCES = {
    "none": "No body sensor. The avatar's limbs are worked out from head and hands",
    "kinect": "A Kinect v2 on this computer, which must run Windows",
    "vmc": "A webcam or tracker program that sends the VMC protocol",
    "bridge": "A sensor on another computer, where `affect-stage bridge` runs",
    "recording": "A recorded skeleton, played over and over",
}
TITLES = {"none": "None", "kinect": "Kinect", "vmc": "VMC", "bridge": "Bridge", "recording": "Recording"}
TITLES["openvr"] = "OpenVR"


def choices_file() -> Path:
    if chosen := os.environ.get("AFFECT_STAGE_CONFIG"):
        return Path(chosen) / "sensors.json"
    if sys.platform == "win32":
        home = Path(os.environ.get("APPDATA", Path.home()))
    elif sys.platform == "darwin":
        home = Path.home() / "Library" / "Application Support"
    else:
        home = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    return home / "affect-stage" / "sensors.json"


@dataclass
class Choices:
    body: str = "none"
    openvr: bool = False
    vmc_port: int = VMC_PORT
    vmc_sender: str = ""
    address: str = ""
    code: str = ""
    file: str = ""
    calibrations: dict[str, Any] = field(default_factory=dict)
    microphone: bool = False
    microphone_name: str = ""
    """Empty for the system's default."""
    speaking_levels: dict[str, float] = field(default_factory=dict)
    """What each microphone's sound check found, in dB under full scale."""
    lsl: bool = False
    lsl_network: bool = False
    lsl_streams: list[str] = field(default_factory=list)
    """The names of those to record."""

    @property
    def devices(self) -> list[str]:
        """Those that track the participant, which a microphone does not."""
        return [self.body] * (self.body != "none") + ["openvr"] * self.openvr

    @property
    def can_calibrate(self) -> bool:
        return self.body not in ("none", "recording")

    def source(self, device: str) -> Source:
        if device == "bridge":
            return RemoteBridge(self.address, self.code)
        if device == "recording":
            if not Path(self.file).is_file():
                raise InputError(f"{self.file or 'No file is chosen'}: a recording needs a skeleton trace. Choose one.")
            return ChildProcess(device, path=self.file)
        if device != "vmc":
            return ChildProcess(device)
        try:
            sender = str(ipaddress.IPv4Address(self.vmc_sender.strip())) if self.vmc_sender.strip() else ""
        except ValueError:
            raise InputError(
                f"The VMC sender is {self.vmc_sender[:60]!r}. Give its IPv4 address, or none for this computer."
            ) from None
        return ChildProcess(device, port=self.vmc_port, sender=sender)

    @property
    def calibration(self) -> Calibration | None:
        """Of the chosen body sensor."""
        stored = self.calibrations.get(self._sensor)
        return _calibration(stored) if stored else None

    @calibration.setter
    def calibration(self, found: Calibration | None) -> None:
        self.calibrations.pop(self._sensor, None)
        if found:
            turn, place = (part.round(6).tolist() for part in found.placement)
            error_m, delay_s = round(found.error_m, 4), round(found.delay_s, 3)
            self.calibrations[self._sensor] = {"turn": turn, "place": place, "error_m": error_m, "delay_s": delay_s}

    def facts(self) -> dict[str, Any]:
        """What a recording keeps of them."""
        facts = {"devices": self.devices, "calibration": self.calibrations.get(self._sensor)}
        return facts | ({"file": Path(self.file).name} if self.body == "recording" else {})

    def save(self) -> None:
        (path := choices_file()).parent.mkdir(parents=True, exist_ok=True)
        write_json(path, {"format": FORMAT, **asdict(self)})
        path.chmod(0o600)  # It holds the pairing code.

    @property
    def _sensor(self) -> str:
        return f"bridge {self.address.strip()}" if self.body == "bridge" else self.body


def _calibration(stored: Any) -> Calibration:
    turn, place = np.array(stored["turn"], float).reshape(3, 3), np.array(stored["place"], float).reshape(3)
    if not (np.abs((*turn, place)).max() < 100 and np.allclose(turn @ turn.T, np.eye(3), atol=1e-3)):
        raise ValueError("a calibration is no placement")
    return Calibration(Placement(turn, place), float(stored["error_m"]), float(stored["delay_s"]))


def load_choices() -> Choices:
    if not (path := choices_file()).exists():
        return Choices()
    stored, usual = read_json(path), Choices()
    with damage_in(path):
        if stored["format"] != FORMAT:
            raise InputError(f"format {stored['format']!r:.20}, but this version reads {FORMAT}. Update Affect Stage.")
        given = {one.name: stored[one.name] for one in fields(Choices) if one.name in stored}
        if wrong := [name for name, value in given.items() if type(value) is not type(getattr(usual, name))]:
            raise TypeError(wrong[0])
        choices = Choices(**given)
        if choices.body not in BODY_SOURCES:
            raise unknown_name("body sensor", choices.body, BODY_SOURCES)
        if not 0 < choices.vmc_port < 65_536:
            raise ValueError("vmc_port")
        if not all(-200 < level < 20 for level in choices.speaking_levels.values()):
            raise ValueError("speaking_levels")
        if not all(isinstance(name, str) for name in choices.lsl_streams):
            raise ValueError("lsl_streams")
        for calibration in choices.calibrations.values():
            _calibration(calibration)
        return choices
