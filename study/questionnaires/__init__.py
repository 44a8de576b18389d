"""Questionnaires: what they ask, how they are scored, and the sheets of their answers."""
