"""What a debrief says of each fault."""

from typing import NamedTuple


class Advice(NamedTuple):
    title: str
    seen: str
    """Completes "You ..."."""
    drill: str


_HAND_AT_HEAD = Advice(
    "Keep your hands from your head",
    "had a hand at your head",
    "When you need a moment to think, let your arms hang and pause instead.",
)
ADVICE = {
    "slides": Advice(
        "Talk to the hall, not to the slides",
        "looked at the slides",
        "Glance at a new slide in silence, turn back, and only then speak.",
    ),
    "floor": Advice(
        "Lift your eyes", "looked at the floor", "Say each sentence to one listener, and stay with them to its end."
    ),
    "elsewhere": Advice(
        "Look at people",
        "looked past the audience",
        "Choose three faces, left, middle and right, and come back to one whenever you lose the thread.",
    ),
    "narrow_gaze": Advice(
        "Take in the whole hall",
        "spoke to one part of the hall only",
        "Move to another part of the hall with each new point. The map shows who was left out.",
    ),
    "scratch_head_left": _HAND_AT_HEAD,
    "scratch_head_right": _HAND_AT_HEAD,
    "arms_crossed": Advice(
        "Uncross your arms", "had your arms crossed", "Rest your hands apart, at the height of your waist."
    ),
    "hands_in_pockets": Advice(
        "Take your hands out of your pockets",
        "had your hands in your pockets",
        "Give them work: count your points on your fingers, and show sizes with both hands.",
    ),
    "hands_behind_back": Advice(
        "Show your hands", "had your hands behind your back", "Bring them forward, and open one towards what you name."
    ),
    "few_gestures": Advice(
        "Use your arms",
        "stood for long with no open gesture",
        "Pick the main sentence of each slide, and open one arm or both as you say it.",
    ),
    "quiet": Advice(
        "Speak up", "spoke too softly", "Speak to the back row, and keep the level to each sentence's end."
    ),
    "loud": Advice("Ease off", "spoke too loudly", "Speak as you would across a table to the back row, and no more."),
    "monotone": Advice(
        "Vary your pitch", "spoke on one note", "Choose one word in each sentence, and let your voice rise on it."
    ),
    "sing_song": Advice("Steady your pitch", "swung your pitch widely", "Keep the rises for the words that matter."),
    "slow": Advice("Pick up the pace", "spoke slowly", "Rehearse the passage until you need not search for words."),
    "fast": Advice("Slow down", "spoke fast", "Breathe at every full stop. Cut a slide rather than hurry."),
    "no_pauses": Advice("Pause", "spoke without a pause", "Count two after each main point and each new slide."),
    "long_pauses": Advice(
        "Keep the thread", "fell silent for long", "Learn the first sentence of each slide by heart."
    ),
    "overtime": Advice("Finish on time", "were over your time", "Decide beforehand which slide you will drop."),
}


def advice_for(fault: str) -> Advice:
    """An instructor's own rules may disapprove of any posture, and of looking at the audience."""
    words = "ordinary standing" if fault == "none" else fault.replace("_", " ")
    return ADVICE.get(fault) or Advice(f"Less of: {words}", f"were marked down for {words}", "These rules ask for it.")
