"""Edits a protocol's file in place, as its author wrote it."""
