"""What is going on in this Blender now. None of it is saved."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import bpy

if TYPE_CHECKING:
    from ..link.host import Host
    from ..sensors.hub import Hub
    from ..sensors.lsl.link import LslLink
    from ..sensors.microphone import Microphone
    from .job import Job
    from .live import LiveRun
    from .live_study import LiveStudy
    from .review.viewer import Viewer
    from .stations.live_station import LiveStation
    from .stations.other_body import OtherBody
    from .workbench.stand import Stand


@dataclass
class State:
    live: "LiveRun | None" = None
    study: "LiveStudy | None" = None
    """While it runs a trial, that is `live`."""
    study_job: "Job | None" = None
    host: "Host | None" = None
    """While other stations may join this one."""
    station: "LiveStation | None" = None
    """While this one has joined another."""
    other_body: "OtherBody | None" = None
    timer: Any = None
    sensors: "Hub | None" = None
    microphone: "Microphone | None" = None
    lsl: "LslLink | None" = None
    agreed_by: str | None = None
    """The id of the participant who has agreed to have their voice recorded in the next run."""
    video: "Job | None" = None
    importing: "Job | None" = None
    preview: "Stand | None" = None
    review: "Viewer | None" = None
    message: str = ""
    is_error: bool = False
    last_recording: str = ""

    @property
    def is_running(self) -> bool:
        """Someone may be wearing the headset, or waiting for this station."""
        return bool(self.live or self.study or self.station)

    def forget_consent(self) -> None:
        """It was another participant's."""
        self.agreed_by = None
        if self.host:
            self.host.share_camera(None)

    def say(self, message: str, *, error: bool = False) -> None:
        self.message, self.is_error = message, error
        redraw_panels()


STATE = State()


def redraw_panels(*, pictures_too: bool = False) -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type == "UI" or (pictures_too and region.type == "WINDOW"):
                    region.tag_redraw()
