"""Stations on other computers, which watch a run, coach its trainee, and play its characters."""
