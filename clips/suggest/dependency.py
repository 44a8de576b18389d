"""The one door to scikit-learn, which takes seconds to import and may not be there."""

from types import ModuleType

from ...base.errors import AffectStageError


def scikit_learn(work: str = "Suggesting") -> ModuleType:
    try:
        import sklearn.gaussian_process
        import sklearn.linear_model
        import sklearn.neural_network
    # A wheel that was built for another numpy or system fails in any of these ways.
    except (ImportError, ValueError, AttributeError, OSError) as error:
        reason = str(error).strip().partition("\n")[0][:120]
        raise AffectStageError(
            f"{work} needs scikit-learn, which cannot be loaded ({reason}). Install the zip for your system in an "
            "up-to-date Blender from blender.org, or outside Blender run 'pip install scikit-learn'."
        ) from None
    module: ModuleType = sklearn
    return module
