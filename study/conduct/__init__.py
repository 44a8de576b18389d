"""Taking participants through a protocol, and the folder that keeps what they did."""
