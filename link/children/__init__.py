"""What runs in child processes, so that no frame waits for a network or a device."""
