"""The base of our operators: a failure that the user can mend is shown, never a traceback."""

from collections.abc import Callable
from typing import Any, TypeVar

import bpy

from ..base.errors import AffectStageError
from .state import STATE


class Button(bpy.types.Operator):
    def press(self, context: bpy.types.Context) -> set[str] | None:
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            return self.press(context) or {"FINISHED"}
        except (AffectStageError, OSError) as error:
            return self.fail(str(error))

    def fail(self, message: str) -> set[str]:
        STATE.say(message, error=True)
        self.report({"ERROR"}, message)
        return {"CANCELLED"}


class BetweenRuns(Button):
    """For what takes long enough to freeze a headset."""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Stop the run first")
        return not STATE.is_running


class FileButton(BetweenRuns):
    def file_name(self, context: bpy.types.Context) -> str:
        """For a button that saves. With none, Blender would offer to overwrite the open .blend."""
        return ""

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        if name := self.file_name(context):
            self.filepath = name
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


_Kind = TypeVar("_Kind", bound=type)


def with_properties(**properties: Any) -> Callable[[_Kind], _Kind]:
    """Blender wants an operator's properties as annotations, where a type checker wants types."""

    def add(kind: _Kind) -> _Kind:
        kind.__annotations__ = properties
        return kind

    return add
