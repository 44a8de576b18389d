"""The dogs: who they are, and their bodies as arrays."""
