"""`live`, `join` and `study run`: open a Blender window on a scene, as a station, or on a study."""

import json
import os
import subprocess
from argparse import Namespace
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..base.addresses import LOOPBACK, parse_address
from ..base.assets import PACKAGE_ROOT
from ..base.blender import find_blender
from ..base.errors import AffectStageError
from ..link.codes import CODE_VARIABLE, DEFAULT_PORT, parse_code
from ..session.setup import new_setup
from ..study.conduct.folder import StudyFolder, checked_id
from ..study.protocols.reading import read_protocol
from .parser import settings_of

_TABS = {"start": "Affect Stage", "start_study": "Affect Study", "review": "Affect Review"}


def open_blender(parsed: Namespace) -> int:
    setup = new_setup(parsed.scene, settings_of(parsed), library=Path(parsed.library) if parsed.library else None)
    options = {"scene_name": setup.scene.name, "display": parsed.display.upper(), "participant": parsed.participant}
    folders = _resolved(recordings_folder=parsed.recordings, library=parsed.library)
    stations = {"network": parsed.stations == "network"} if parsed.stations else {}
    return open_and_press("start", {}, options | folders, setup.settings.as_dict(), stations)


def open_station(parsed: Namespace) -> int:
    parse_address(parsed.address or LOOPBACK, DEFAULT_PORT, "trainee's")
    os.environ[CODE_VARIABLE] = str(parse_code(parsed.code or os.environ.get(CODE_VARIABLE, "")))
    return open_and_press("join", {}, _resolved(library=parsed.library), {}, {"address": parsed.address})


def _resolved(**folders: str | None) -> dict[str, str]:
    return {name: str(Path(folder).resolve()) for name, folder in folders.items() if folder}


def open_study(protocol: str, folder: Path, participant: str, display: str, *, resume: bool) -> None:
    read, participant = read_protocol(protocol), checked_id(participant)
    StudyFolder.for_protocol(folder, read, simulated=False).find(participant, resume=resume)
    study = {"protocol": str(read.source.resolve()), "folder": str(folder.resolve())}
    options = {"display": display.upper(), "participant": participant}
    if open_and_press("start_study", {"resume": resume}, options, study):
        raise AffectStageError(f"Blender ended with a fault. Go on with: --participant {participant} --resume")


def open_and_press(
    button: str,
    arguments: Mapping[str, object],
    options: Mapping[str, object],
    settings: Mapping[str, object],
    stations: Mapping[str, object] | None = None,
) -> int:
    """`options`, `settings` and `stations` are set in the panel first. Gives Blender's exit status."""
    from ..stage.assets import build_assets

    program = find_blender()
    if program is None:
        raise AffectStageError(
            "Blender was not found. Install 4.2 or newer and put it on PATH, or name it in AFFECT_STAGE_BLENDER."
        )
    build_assets()  # Here, since Blender's own Python lacks what a first build needs.
    values = {"options": options, "settings": settings, "stations": stations or {}}
    request = json.dumps({"button": button, "arguments": arguments, **values})
    launch = [program, "--python", str(PACKAGE_ROOT / "__main__.py"), "--", "--start-live", request]
    return subprocess.run(launch, check=False).returncode


def start_in_this_blender(request: str, register: Callable[[], None]) -> None:
    import bpy

    if not hasattr(bpy.types.Scene, "affect_stage"):
        register()
    preferences, wanted = bpy.context.preferences, json.loads(request)
    before = preferences.view.show_splash, preferences.is_dirty
    preferences.view.show_splash = False

    def start() -> None:
        preferences.view.show_splash, preferences.is_dirty = before
        for area in bpy.context.window_manager.windows[0].screen.areas:
            if area.type == "VIEW_3D":
                area.spaces.active.show_region_ui = True
        bpy.app.timers.register(show_our_tab, first_interval=1.0)
        fill_in_and_press(wanted)

    def show_our_tab() -> None:
        for area in bpy.context.window_manager.windows[0].screen.areas:
            for region in area.regions:
                if (area.type, region.type) == ("VIEW_3D", "UI"):
                    with suppress(AttributeError, TypeError):  # A sidebar that is not yet drawn has no tabs.
                        region.active_panel_category = (
                            "Affect Stations" if wanted["stations"] else _TABS[wanted["button"]]
                        )
                    region.tag_redraw()

    # The window has no layout until Blender has drawn once.
    bpy.app.timers.register(start, first_interval=0.5)


def fill_in_and_press(wanted: Mapping[str, Any]) -> None:
    """Does in the opened Blender what `open_and_press` has asked for."""
    import bpy

    window = bpy.context.window_manager.windows[0]
    properties = window.scene.affect_stage
    for name, value in wanted["options"].items():
        setattr(properties, name, value)
    is_study = wanted["button"] == "start_study"
    settings = window.scene.affect_stage_study if is_study else getattr(properties, properties.scene_name)
    for name, value in wanted["settings"].items():
        setattr(settings, name, value)
    for name, value in wanted["stations"].items():
        setattr(bpy.context.window_manager.affect_stage_stations, name, value)
    with bpy.context.temp_override(window=window), suppress(RuntimeError):  # The panel says what went wrong.
        if "network" in wanted["stations"]:
            bpy.ops.affect_stage.open_stations()
        getattr(bpy.ops.affect_stage, wanted["button"])(**wanted["arguments"])
