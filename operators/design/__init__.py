"""The Design panel's fields and buttons, which edit the chosen protocol's file."""
