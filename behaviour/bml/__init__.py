"""The core of the Behavior Markup Language, 1.0, as a way to direct a character."""
