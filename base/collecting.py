"""Keeps Python's garbage collection short while frames count."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def short_collections() -> Iterator[None]:
    """A full collection walks every object, which takes many frames. In the block it walks only those made there."""
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
