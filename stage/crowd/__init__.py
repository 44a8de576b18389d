"""A seated crowd of light figures, posed and skinned in numpy."""
