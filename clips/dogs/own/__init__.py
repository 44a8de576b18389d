"""A user's four-legged rig: its bones, its proportions and its motion, in our terms."""
