"""Opening this Blender to other stations, and being one of them."""
