"""What the workbench does between the user's clicks: it saves edited actions, and keeps labels and assets current."""

import bpy

from ...base.errors import AffectStageError
from ...clips.library import Library
from ..state import STATE
from .shelf import LINK, SHELF, bench, is_current, open_library, refresh

_SOON_S = 0.3
_labelled_version = [-1]
_stale_assets: list[str] = []


def soon() -> None:
    """Safe to call while drawing, when data may not be changed."""
    if not bpy.app.timers.is_registered(tidy):
        bpy.app.timers.register(tidy, first_interval=_SOON_S)


def is_due(scene: bpy.types.Scene) -> bool:
    return not is_current(scene) or _labelled_version[0] != SHELF.version


def after_update(_: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    if not STATE.is_running and depsgraph.id_type_updated("ACTION") and has_linked_actions():
        soon()


def has_linked_actions() -> bool:
    return any(LINK in action for action in bpy.data.actions)


def tidy() -> float | None:
    if STATE.is_running:
        return None
    if any(map(_is_dragging, bpy.context.window_manager.windows)):
        return _SOON_S
    scene = bench(bpy.context).id_data
    if not is_current(scene):
        refresh(scene)
    if has_linked_actions():
        from .linked_actions import bring_labels, send_edits

        send_edits(scene)
        bring_labels()
    _labelled_version[0] = SHELF.version
    try:
        return 0.05 if _write_one_asset(scene) else None
    except (AffectStageError, OSError) as error:
        STATE.say(f"The Asset Browser's files are not up to date. {error}", error=True)
        return None


def _is_dragging(window: bpy.types.Window) -> bool:
    return any(operator.bl_idname.startswith("TRANSFORM") for operator in window.modal_operators)


def _write_one_asset(scene: bpy.types.Scene) -> bool:
    library = open_library(scene)
    if library is None or not library.asset_file("any").parent.is_dir():
        return False
    if not _stale_assets:
        _stale_assets.extend(name for name in library.names() if _is_stale(library, name))
    if not _stale_assets:
        return False
    if library.has(name := _stale_assets.pop()):
        from ...stage.clip_files import write_asset

        write_asset(library, name)
    return True


def _is_stale(library: Library, name: str) -> bool:
    is_old = not (path := library.asset_file(name)).exists() or path.stat().st_mtime < library.changed_at(name)
    return is_old and library.entry(name).legs == 2  # A dog's clip is no action.
