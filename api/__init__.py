"""The public API."""

from ..base.errors import AffectStageError, InputError
from ..emotion_model.appraisal import appraise
from ..emotion_model.emotions import Emotion
from ..emotion_model.feel import Feeling, feel
from ..emotion_model.mind import Mind
from ..emotion_model.minds import Minds
from ..emotion_model.mood import Mood
from ..emotion_model.personality import Personality
from .library import export_clip, import_clips, suggest_label
from .questionnaires import score
from .runs import bake, demo, list_scenes, replay, report, run, video
from .stories import check_story, compare_survival, why
from .studies import export_study, plan_study, remove_participant, report_study, simulate_study
from .tags import add_tag, edit_tag, export_tags, list_tags, remove_tag
from .talks import speech

__all__ = [
    "AffectStageError",
    "Emotion",
    "Feeling",
    "InputError",
    "Mind",
    "Minds",
    "Mood",
    "Personality",
    "add_tag",
    "appraise",
    "bake",
    "check_story",
    "compare_survival",
    "demo",
    "edit_tag",
    "export_clip",
    "export_study",
    "export_tags",
    "feel",
    "import_clips",
    "list_scenes",
    "list_tags",
    "plan_study",
    "remove_participant",
    "remove_tag",
    "replay",
    "report",
    "report_study",
    "run",
    "score",
    "simulate_study",
    "speech",
    "suggest_label",
    "video",
    "why",
]
