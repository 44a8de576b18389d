"""Measures how someone speaks, from the sound alone."""
