"""The companion scene's garden, pet shop, park and waiting room, and the things that are played with there."""
