"""Imports the package that only some work needs, or says where to get it."""

import importlib
from typing import Any

from .errors import AffectStageError


def require(module: str, package: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError:
        raise AffectStageError(
            f"The package {package} is missing. Install the zip for this system, or `pip install {package}`."
        ) from None
    except (ImportError, OSError, ValueError) as error:
        raise AffectStageError(f"The package {package} does not load on this system ({error}).") from None
