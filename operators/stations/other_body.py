"""Sends a character of the run, or of the station, out over VMC."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import bpy

from ...base.errors import AffectStageError
from ...base.intent import Intent
from ..button import Button
from ..state import STATE
from .properties import avatars_on_stage, station_properties

if TYPE_CHECKING:
    from ...link.vmc_out import VmcSender
    from ...stage.theatre import Theatre


class OtherBody:
    def __init__(self, address: str, avatar: str) -> None:
        self._address, self.avatar, self._due_s = address, avatar, 0.0
        self._sender: VmcSender | None = None

    def show(self, theatre: "Theatre", intents: Sequence[Intent], now_s: float) -> None:
        """Call it before the stage is changed: it sends the frame that was last drawn, which costs no update."""
        from ...link.vmc_out import SENT_BONES, VMC_HZ, VmcSender
        from ...stage.rig_pose import RigPose

        intent = next((one for one in intents if one.avatar == self.avatar), None)
        if now_s < self._due_s or intent is None or (depsgraph := theatre.scene.view_layers[0].depsgraph) is None:
            return
        self._due_s = max(self._due_s + 1 / VMC_HZ, now_s)
        if self._sender is None:
            self._pose, self._began_s = RigPose(theatre.characters[self.avatar].rig, SENT_BONES), now_s
            self._sender = VmcSender(self._address, self._pose.heads)
        turns, heads = self._pose.read(depsgraph)
        self._sender.send(turns, heads[0], intent.face, now_s - self._began_s)

    def close(self) -> None:
        if self._sender:
            self._sender.close()


def stop_sending() -> None:
    body, STATE.other_body = STATE.other_body, None
    if body:
        body.close()


def send_other_body(theatre: "Theatre", now_s: float) -> None:
    """A receiver that cannot be reached must not end a run."""
    try:
        if STATE.other_body:
            STATE.other_body.show(theatre, theatre.intents, now_s)
    except AffectStageError as error:
        stop_sending()
        STATE.say(str(error), error=True)


class SendVmc(Button):
    """Send this character's pose and face over the VMC protocol, until the scene is stopped or this is pressed again"""

    bl_idname, bl_label = "affect_stage.send_vmc", "Send"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a scene with characters, or join one")
        return bool(avatars_on_stage())

    def press(self, context: bpy.types.Context) -> None:
        if STATE.other_body:
            stop_sending()
        else:
            chosen = station_properties(context)
            STATE.other_body = OtherBody(chosen.vmc_address, chosen.vmc_avatar)


CLASSES = (SendVmc,)
