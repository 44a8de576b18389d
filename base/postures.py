"""The postures of a speaker, by the names that traces and reports use."""

GOOD = ("left_arm_open", "right_arm_open", "both_arms_open")
BAD = ("scratch_head_left", "scratch_head_right", "arms_crossed", "hands_in_pockets", "hands_behind_back")
NONE = "none"
"""Seen, and none of these."""
POSTURES = (*GOOD, *BAD, NONE)
