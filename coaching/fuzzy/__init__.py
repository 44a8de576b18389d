"""Fuzzy rules that turn what a speaker does into a verdict."""
