"""Affect Stage: virtual characters with a personality, emotions and a mood.

The public API is `__all__`, which comes from `api`. That is loaded on first use, so importing this costs nothing.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module(".base.version", __name__).version()
    # Blender and Python's own tools probe a module for private names, which must not load anything.
    if name == "__all__" or not name.startswith("_"):
        api = importlib.import_module(".api", __name__)
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__getattr__("__all__")})


def register() -> None:
    """Blender calls this to enable the add-on."""
    from . import addon

    addon.register()


def unregister() -> None:
    from . import addon

    addon.unregister()
