"""The speaker's slides, as pictures. Importing this needs neither Pillow nor pypdfium2."""
