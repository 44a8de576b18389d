"""Pages for the participant: set in any script, laid out, and stood in the scene."""
