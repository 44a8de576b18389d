"""A protocol, once it has been read and found sound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...base.settings import Value
from ..questionnaires.definition import BACK_LABEL, Questionnaire

FORMAT = 1
CONSENT, INSTRUCTIONS, BREAK, QUESTIONNAIRE, BLOCK = KINDS = (
    "consent",
    "instructions",
    "break",
    "questionnaire",
    "block",
)
TRIAL = "trial"
FIXED, SHUFFLED, LATIN_SQUARE = ORDERS = "fixed", "shuffled", "latin_square"
WORDS = {
    "next": "Continue",
    "back": BACK_LABEL,
    "agree": "I agree",
    "decline": "I do not agree",
    "break": "Take a break",
    "ready": "Ready for the next scene?",
    "begin": "Begin",
    "loading": "One moment",
    "paused": "Paused",
    "stopped": "Would you like to go on?",
    "leave": "End the study",
    "thanks": "Thank you. You may take off the headset.",
}
"""What the participant reads besides the protocol's own texts. `[words]` translates them."""


@dataclass(frozen=True)
class Trial:
    condition: str
    scene: str
    settings: Mapping[str, Value]
    """Its block's, with its own over them."""
    title: str = ""
    text: str = ""
    script: str = ""
    """The scripted participant of a dry run."""
    seed: int | None = None


@dataclass(frozen=True)
class Part:
    """One `[[step]]` of the file."""

    kind: str
    name: str = ""
    title: str = ""
    text: str = ""
    groups: tuple[str, ...] = ()
    """Those who get it. None means all."""
    seconds: float = 0.0
    questionnaires: tuple[str, ...] = ()
    """The one that it is, or those that follow each of its trials."""
    trials: tuple[Trial, ...] = ()
    order: str = FIXED
    repeats: int = 1
    practice: bool = False


@dataclass(frozen=True)
class Protocol:
    source: Path
    text: str
    name: str
    title: str
    seed: int
    parts: tuple[Part, ...]
    block_order: str = FIXED
    groups: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    """The settings that each puts over every trial's."""
    questionnaires: Mapping[str, Questionnaire] = field(default_factory=dict)
    words: Mapping[str, str] = field(default_factory=dict)
    library: str = ""
    compare_with: str = ""
    """The published results that the report sets beside the lab's own."""
