"""`python -m affect_stage COMMAND`, and `blender --python __main__.py -- COMMAND` for a Blender that we start."""

import importlib
import importlib.util
import sys
from pathlib import Path

_CHILDREN = {"sensor": "sensors.drivers.child", "link": "link.children.main"}


def _package() -> str:
    """The name of the enabled extension; failing that, this folder is loaded as the package."""
    for name in sys.modules:
        if name.startswith("bl_ext.") and name.endswith(".affect_stage"):
            return name
    spec = importlib.util.spec_from_file_location("affect_stage", Path(__file__).with_name("__init__.py"))
    assert spec is not None and spec.loader is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])
    return spec.name


if __name__ == "__main__":
    _arguments = sys.argv[1:] if __package__ else sys.argv[sys.argv.index("--") + 1 :]
    _name = __package__ or _package()
    if _arguments[:1] == ["--start-live"]:
        importlib.import_module(f"{_name}.cli.live").start_in_this_blender(_arguments[1], sys.modules[_name].register)
    elif _arguments[:1] == ["--drive"]:
        importlib.import_module(f"{_name}.{_CHILDREN[_arguments[1]]}").main()
    else:
        sys.exit(importlib.import_module(f"{_name}.cli.main").run_as_process(_arguments))
