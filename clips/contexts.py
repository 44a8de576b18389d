"""The contexts that clips are expected in. A label may name any other."""

BY_MOOD = ("idle", "sit", "walk", "talk")
"""Those in which every octant should have a clip."""
GAITS = ("walk", "run")
LISTENING = (
    *("listen", "take_notes", "sit_restless", "yawn", "whisper_left", "whisper_right", "phone", "doze"),
    "sit_applaud",
)
"""What an audience does."""
SEATED = ("sit", "sit_down", "stand_up", *LISTENING)
KNEELING = ("kneel", "tend")
ON_THE_FLOOR = (*KNEELING, "kneel_down", "kneel_up", "lie", "fall")
HANDS_BUSY = ("soothe", "wring", "beat", "hold")
"""Loops for a part of the body, over a clip that stands or kneels."""
HELD = (*BY_MOOD, "run", "lean_away", *LISTENING, *KNEELING, "lie", *HANDS_BUSY)
"""A character stays in these for as long as it is told to, so their clips are played as loops."""
WHOLE_BODY = ("idle", *GAITS, "step_back", "turn_left", "turn_right", *LISTENING, *ON_THE_FLOOR)
"""Those that a clip for a part of the body cannot serve alone."""
