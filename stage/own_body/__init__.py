"""The participant's own avatar."""
