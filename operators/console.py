"""The buttons that take a participant through a study."""

import bpy
from bpy.props import BoolProperty

from ..base.errors import InputError
from ..base.page import Page
from ..study.conduct.folder import StudyFolder, checked_id
from ..study.conduct.sitting import Sitting
from ..study.protocols.protocol import Part, Protocol, Trial
from ..study.protocols.reading import read_protocol
from .button import Button, with_properties
from .panel_values import stage_properties
from .running import Looping
from .sensor_choices import CHOSEN
from .sensors import connect_microphone
from .state import STATE
from .study_properties import chosen_protocol, study_folder, study_properties
from .workbench.preview import stop_preview


def _pages(protocol: Protocol) -> list[Page]:
    texts: list[Part | Trial] = [*protocol.parts, *(trial for part in protocol.parts for trial in part.trials)]
    asked = (page for questionnaire in protocol.questionnaires.values() for page in questionnaire.pages())
    return [*(Page(one.title, one.text) for one in texts), *map(Page, protocol.words.values()), *asked]


@with_properties(resume=BoolProperty(name="Resume", options={"SKIP_SAVE", "HIDDEN"}))
class StartStudy(Looping):
    """Check the protocol, and take this participant through it"""

    bl_idname, bl_label = "affect_stage.start_study", "Start"

    @classmethod
    def description(cls, context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return "Go on where this participant left off" if properties.resume else str(cls.__doc__)

    def press(self, context: bpy.types.Context) -> set[str]:
        from .asking import prepare
        from .live_study import LiveStudy

        stop_preview()
        protocol = read_protocol(chosen_protocol(bpy.context))
        who, folder = checked_id(stage_properties(bpy.context).participant), study_folder(bpy.context, protocol.name)
        if missing := prepare(_pages(protocol)):
            raise InputError(f"{protocol.source}: Blender's fonts have no {missing[:20]!r}. Take those characters out.")
        options = self.prepared_options(folder, wait=False)
        if CHOSEN.choices.microphone:
            connect_microphone()
        participant = StudyFolder.for_protocol(folder, protocol, simulated=False).admit(
            protocol, who, resume=self.resume
        )
        STATE.agreed_by = participant.id if STATE.agreed_by == options.participant else None
        STATE.study = LiveStudy(context, Sitting(participant), options._replace(participant=participant.id))
        return self.loop(context, STATE.study, vr=options.vr)


class _DuringStudy(Button):
    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("Start a study first")
        return STATE.study is not None


class SkipStep(_DuringStudy):
    """Go on to the next step. A trial is marked as skipped, and its questions are left out"""

    bl_idname, bl_label = "affect_stage.skip_step", "Skip"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.study:
            STATE.study.skip()


class RepeatTrial(_DuringStudy):
    """Run this trial, or else the last one, again. The first attempt is kept beside it"""

    bl_idname, bl_label = "affect_stage.repeat_trial", "Repeat"

    def press(self, context: bpy.types.Context) -> None:
        if STATE.study:
            STATE.study.repeat()


class FinishTrial(Button):
    """End this trial now, and count it"""

    bl_idname, bl_label = "affect_stage.finish_trial", "Finish"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        cls.poll_message_set("No trial is running")
        return bool(STATE.study and STATE.live and STATE.live.run)

    def press(self, context: bpy.types.Context) -> None:
        if STATE.study:
            STATE.study.finish_trial()


class TakeNote(_DuringStudy):
    """Keep this note with the step that the participant is at. Write no names"""

    bl_idname, bl_label = "affect_stage.take_note", "Add Note"

    def press(self, context: bpy.types.Context) -> None:
        values = study_properties(context)
        if STATE.study and values.note.strip():
            STATE.study.note(values.note.strip())
            values.note = ""


CLASSES = (StartStudy, SkipStep, RepeatTrial, FinishTrial, TakeNote)
