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
DESK_LOOPS = (
    *("desk", "desk_write", "desk_phone", "desk_doze", "desk_lounge", "desk_chat_left", "desk_chat_right", "hand_up"),
    *("micro_pose", "micro_pose_leo", "micro_pose_zara", "micro_pose_maya", "micro_pose_sam", "micro_pose_omar"),
)
DESK = (*DESK_LOOPS, "desk_laugh", "desk_raise_hand", "desk_shrug", "desk_yawn", "desk_slap")
"""What a pupil does. Some of these clips are also `absorbed`: gaze must not turn the head in them."""
KNEELING = ("kneel", "tend")
ON_THE_FLOOR = (*KNEELING, "kneel_down", "kneel_up", "lie", "fall")
HANDS_BUSY = ("soothe", "wring", "beat", "hold")
"""Loops for a part of the body, over a clip that stands or kneels."""
HELD = (*BY_MOOD, "run", "lean_away", *LISTENING, *KNEELING, "lie", *HANDS_BUSY, *DESK_LOOPS)
"""A character stays in these for as long as it is told to, so their clips are played as loops."""
WHOLE_BODY = ("idle", *GAITS, "step_back", "turn_left", "turn_right", *LISTENING, *ON_THE_FLOOR, *DESK)
"""Those that a clip for a part of the body cannot serve alone."""
