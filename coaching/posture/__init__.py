"""Which of the eight postures a speaker holds, if any."""
