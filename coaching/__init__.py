"""Judges a speaker: posture, voice and the rules that weigh them."""
