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
HELD = (*BY_MOOD, "run", "lean_away", *LISTENING)
"""A character stays in these for as long as it is told to, so their clips are played as loops."""
WHOLE_BODY = ("idle", *GAITS, "step_back", "turn_left", "turn_right", *LISTENING)
"""Those that a clip for a part of the body cannot serve alone."""
