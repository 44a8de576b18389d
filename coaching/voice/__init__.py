"""What a speaker said: the words of a talk, and its fillers."""
