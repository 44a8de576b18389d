"""The tags of the run in hand, as the panel shows and edits them. The file is the only copy that counts."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy.props import CollectionProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ... import api
from ...base.errors import AffectStageError
from ...base.times import fine_clock
from ...session import files
from ...session.tags import Tag, Tags
from ..panel_values import stage_properties
from ..recordings import chosen_recording
from ..state import STATE, redraw_panels

CAMERAS = [
    ("participant", "Eyes", "Through the participant's eyes", 0),
    ("observer", "Observer", "From the side, as in a video", 1),
    ("free", "Free", "From wherever you move the view", 2),
]


def folder_in_hand() -> Path | None:
    """The run that is being recorded or reviewed, or else the chosen one."""
    if STATE.live:
        return STATE.live.run.recorder.folder if STATE.live.run else None
    return Path(chosen) if (chosen := chosen_recording(stage_properties(bpy.context))) else None


class _Shown:
    def __init__(self) -> None:
        self.tags: list[Tag] = []
        self.problem = ""
        self._read: tuple[object, ...] = ()
        self._picked: tuple[Path | None, int] = None, 0

    @property
    def picked(self) -> Tag | None:
        folder, id = self._picked
        return next((tag for tag in self.tags if tag.id == id), None) if self._read[:1] == (folder,) else None

    def pick(self, id: int) -> None:
        self._picked = folder_in_hand(), id

    def refresh(self, *, surely: bool = False) -> None:
        """Cheap unless the file has changed, as a command may do at any time. A panel's `draw` may call it."""
        folder = folder_in_hand()
        try:
            stat = (folder / files.TAGS).stat() if folder and (folder / files.TAGS).exists() else None
            if (found := (folder, stat and (stat.st_mtime_ns, stat.st_size))) != self._read or surely:
                self._read, self.problem = found, ""
                self.tags = Tags(folder).all() if folder else []
        except (AffectStageError, OSError) as error:
            self.tags, self.problem = [], str(error)
        rows = bpy.context.window_manager.affect_stage_review.rows
        if [row.name for row in rows] != [tag.words for tag in self.tags]:
            rows.clear()
            for tag in self.tags:
                rows.add().name = tag.words

    def changed(self) -> None:
        self.refresh(surely=True)
        if STATE.review:
            STATE.review.show_tags(self.tags)
        redraw_panels(pictures_too=True)


SHOWN = _Shown()


def _field(key: str, name: str, description: str, worded: Callable[[Any], str] = str) -> Any:
    def get(_: Any) -> str:
        return worded(getattr(tag, key)) if (tag := SHOWN.picked) else ""

    def put(_: Any, value: str) -> None:
        if (tag := SHOWN.picked) and (folder := folder_in_hand()) and value != get(None):
            try:
                api.edit_tag(folder, tag.id, **{key: value})
                STATE.say("")
            except (AffectStageError, OSError) as error:
                STATE.say(str(error), error=True)
            SHOWN.changed()

    return StringProperty(name=name, description=description, get=get, set=put)


def _pick_row(_: Any, row: int) -> None:
    if 0 <= row < len(SHOWN.tags):
        SHOWN.pick(SHOWN.tags[row].id)
        if STATE.review:
            STATE.review.seek(SHOWN.tags[row].time_s)


def _position(_: Any) -> float:
    return 100 * STATE.review.moment.time_s / STATE.review.playback.seconds if STATE.review else 0.0


def _scrub(_: Any, percent: float) -> None:
    if STATE.review:
        STATE.review.seek(percent / 100 * STATE.review.playback.seconds)


def _camera(_: Any) -> int:
    return next((number for name, *_, number in CAMERAS if STATE.review and name == STATE.review.camera), 0)


def _look_through(_: Any, number: int) -> None:
    if STATE.review:
        STATE.review.look_through(CAMERAS[number][0])


def _seconds(side: str) -> Any:
    help = f"How many seconds a cut runs {side} its tag"
    return FloatProperty(
        name=f"{side.title()} (s)", description=help, default=5, min=0, max=3600, precision=1, step=100
    )


class TagRow(bpy.types.PropertyGroup):
    """Blender's list needs an item for each tag. Its name is what the list's search looks in."""


_PROPERTIES = {
    "rows": CollectionProperty(type=TagRow, description="The run's tags, in order of time"),
    "row": IntProperty(
        name="Tag",
        description="Click a tag to edit it, and to go there",
        get=lambda _: SHOWN.tags.index(tag) if (tag := SHOWN.picked) else -1,
        set=_pick_row,
    ),
    "time": _field("time_s", "Time", "The tag's time: seconds, or minutes as in 1:23.5", fine_clock),
    "label": _field("label", "Label", "A word or two for the tag"),
    "comment": _field("comment", "Comment", "What you want to say about this moment"),
    "position": FloatProperty(
        name="Position",
        description="Drag to scrub",
        subtype="PERCENTAGE",
        min=0,
        max=100,
        precision=0,
        get=_position,
        set=_scrub,
    ),
    "camera": EnumProperty(
        name="View", description="Where the run is seen from", items=CAMERAS, get=_camera, set=_look_through
    ),
    "before": _seconds("before"),
    "after": _seconds("after"),
}
ReviewProperties = type("AffectStageReview", (bpy.types.PropertyGroup,), {"__annotations__": _PROPERTIES})
CLASSES = (TagRow, ReviewProperties)
