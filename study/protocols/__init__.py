"""A study's design: its file, its checks, and the order in which each participant meets it."""
