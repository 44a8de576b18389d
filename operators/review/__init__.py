"""Going over a run: tags, and playback in the viewport."""
