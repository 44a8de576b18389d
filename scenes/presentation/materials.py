"""What the scene reads from files. A recording keeps it, so that it replays whatever becomes of them."""

from typing import Any

from ...coaching.fuzzy.rule_file import rules_text
from ...coaching.posture.model import load_model
from ...scenery.slides.deck import open_deck
from .settings import PresentationSettings


def materials(settings: PresentationSettings, _earlier: object) -> dict[str, Any]:
    return {
        "rules": rules_text(settings.rules),
        "slides": list(open_deck(settings.slides).titles),
        "posture_model": load_model(settings.posture_model).as_data(),
    }
