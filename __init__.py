"""Affect Stage: virtual characters with a personality, emotions and a mood.

The names in `__all__` are the public API. Each is loaded on first use, so importing this costs nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import (
        AffectStageError,
        Emotion,
        Feeling,
        InputError,
        Mind,
        Minds,
        Mood,
        Personality,
        add_tag,
        appraise,
        bake,
        check_story,
        compare_survival,
        demo,
        edit_tag,
        export_clip,
        export_study,
        export_tags,
        feel,
        import_clips,
        list_scenes,
        list_tags,
        plan_study,
        remove_participant,
        remove_tag,
        replay,
        report,
        report_study,
        run,
        score,
        simulate_study,
        speech,
        suggest_label,
        video,
        why,
    )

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


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module(".base.version", __name__).version()
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(".api", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def register() -> None:
    """Blender calls this to enable the add-on."""
    from . import addon

    addon.register()


def unregister() -> None:
    from . import addon

    addon.unregister()
