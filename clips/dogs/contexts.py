"""The contexts that a dog's clips are expected in."""

GAITS = {"walk": "dog_walk", "trot": "dog_trot", "run": "dog_run", "sniff": "dog_track"}
POSES = {
    pose: f"dog_{pose}" for pose in ("stand", "sit", "lie", "sniff", "dig", "beg", "bow", "scratch", "petted", "hurt")
}
ACTS = {act: f"dog_{act}" for act in ("bark", "pick_up", "drop", "shake")}
DOG_RESTING = POSES["stand"]
DOG_GAITS = tuple(GAITS.values())
DOG_HELD = (*DOG_GAITS, *POSES.values())
"""A dog stays in these for as long as it is told to, so their clips are played as loops."""
DOG_CONTEXTS = (*DOG_HELD, *ACTS.values())
