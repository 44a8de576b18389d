"""A study in the formats that other tools read."""
