"""Checks that each system's zip holds every wheel that it needs, for each of its Pythons. Nothing in it is run.

`wheels.py DIST`
"""

import ast
import email
import io
import re
import runpy
import sys
import tomllib
import zipfile
from pathlib import Path

from packaging import tags
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name, parse_wheel_filename

ROOT = Path(__file__).resolve().parent.parent
LOCK = runpy.run_path(ROOT / "tools/lock_wheels.py")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
IN_BLENDER = {"numpy", "bpy", "bpy_extras", "bmesh", "mathutils", "aud", "blf", "gpu", "gpu_extras"}
MARKERS = ("sys_platform", "platform_system", "os_name", "platform_machine")
SYSTEMS = {
    "linux-x64": ("linux", "Linux", "posix", "x86_64"),
    "windows-x64": ("win32", "Windows", "nt", "AMD64"),
    "macos-arm64": ("darwin", "Darwin", "posix", "arm64"),
    "macos-x64": ("darwin", "Darwin", "posix", "x86_64"),
}
GLIBC_2 = 35
MACOS = {("macos-arm64", "3.11"): 12, ("macos-arm64", "3.13"): 13, ("macos-x64", "3.11"): 11}


class Wheel:
    def __init__(self, file, name):
        self.file_name, self._zip = name, zipfile.ZipFile(file)
        self.name, self.version, _, self.tags = parse_wheel_filename(name)
        paths = self._zip.namelist()
        (metadata,) = (path for path in paths if path.endswith(".dist-info/METADATA") and path.count("/") == 1)
        self.metadata = email.message_from_bytes(self._zip.read(metadata))
        self.modules = {
            path.partition(".")[0].removesuffix("/__init__").replace("/", "."): path
            for path in paths
            if path.endswith((".py", ".so", ".pyd"))
        }

    def imported_by(self, module):
        """What it imports at its top, under no condition."""
        if not (path := self.modules[module]).endswith(".py"):
            return
        for node in top_imports(self._zip.read(path)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = ".".join(filter(None, [*path.split("/")[: -node.level], node.module]))
                yield from (base, *(f"{base}.{alias.name}" for alias in node.names))


def top_imports(source):
    """Cut out by pattern, since a wheel for a newer Python may have syntax that this one cannot parse."""
    code = re.sub(r'(?s)""".*?"""|#[^\n]*|\\\r?\n|\r', "", source.decode(errors="replace"))
    return ast.parse("\n".join(re.findall(r"(?m)^(?:from \S+ +)?import (?:\([^)]*\)|.*)", code))).body


def our_imports(archive):
    """Statements anywhere, and the names given to `require` and `import_module`."""
    for path in archive.namelist():
        for node in ast.walk(ast.parse(archive.read(path))) if path.endswith(".py") else ():
            match node:
                case ast.Import(names):
                    yield from (alias.name for alias in names)
                case ast.ImportFrom(module, names, level=0):
                    yield from (module, *(f"{module}.{alias.name}" for alias in names))
                case ast.Call(
                    ast.Name("require" | "import_module") | ast.Attribute(attr="import_module"),
                    [ast.Constant(str(module)), *_],
                ) if not module.startswith("."):
                    yield module


def fitting_tags(platform, python):
    if platform == "linux-x64":
        systems = ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(5, GLIBC_2 + 1))]
    elif platform == "windows-x64":
        systems = ["win_amd64"]
    else:
        systems = list(tags.mac_platforms((MACOS[platform, python], 0), SYSTEMS[platform][-1]))
    version, short = tuple(map(int, python.split("."))), f"cp{python.replace('.', '')}"
    return {*tags.cpython_tags(version, [short], systems), *tags.compatible_tags(version, short, systems)}


def applies(requirement, platform, python, extra=""):
    values = dict(zip(MARKERS, SYSTEMS[platform], strict=True))
    values |= {"python_version": python, "python_full_version": f"{python}.0", "extra": extra}
    return not requirement.marker or requirement.marker.evaluate(values)


def unmet_requirements(wheels, platform, python):
    versions = {wheel.name: wheel.version for wheel in wheels} | {"numpy": LOCK["NUMPY"][python]}
    declared = {wheel.name: wheel.metadata.get_all("Requires-Dist", []) for wheel in wheels}
    # What those in ALONE really import is checked below.
    waiting = [(name, "") for name in declared if name not in LOCK["ALONE"]] + [("affect-stage", "")]
    declared["affect-stage"] = PROJECT["dependencies"]
    for name, extra in waiting:
        for wanted in map(Requirement, declared.get(name, ())):
            if (key := canonicalize_name(wanted.name)) != "bpy" and applies(wanted, platform, python, extra):
                waiting += [(key, more) for more in wanted.extras if (key, more) not in waiting]
                if key not in versions or not wanted.specifier.contains(versions[key], prereleases=True):
                    yield f"{name} needs {wanted}, and has {versions.get(key, 'none')}"
    for wheel in wheels:
        if python not in SpecifierSet(wheel.metadata.get("Requires-Python", "")):
            yield f"{wheel.file_name} is for Python {wheel.metadata['Requires-Python']}"
        if versions[wheel.name] != wheel.version:
            yield f"two versions of {wheel.name} fit"


def unmet_imports(ours, wheels, platform, python):
    """Follows our imports through the wheels, since a package may import what it does not declare."""
    homes = {module: wheel for wheel in wheels for module in wheel.modules}
    known = {module.partition(".")[0] for module in homes} | sys.stdlib_module_names | IN_BLENDER
    extras = [Requirement(one) for group in PROJECT["optional-dependencies"].values() for one in group]
    elsewhere = [one for one in map(Requirement, PROJECT["dependencies"]) if not applies(one, platform, python)]
    optional = [canonicalize_name(one.name) + "-" for one in (*extras, *elsewhere)]
    waiting, seen = [(module, "") for module in ours], set()
    for module, importer in waiting:
        if (top := module.partition(".")[0]) not in known:
            if importer or not any(name.startswith(canonicalize_name(top) + "-") for name in optional):
                yield f"{importer or 'the add-on'} imports {top}, which no wheel holds"
        elif module not in seen:
            seen.add(module)
            waiting.append((module.rpartition(".")[0] or module, importer))
            waiting += [(one, module) for one in homes[module].imported_by(module)] if module in homes else []


def faults_in(archive, platform):
    manifest = tomllib.loads(archive.read("blender_manifest.toml").decode())
    paths = [path for path in archive.namelist() if path.endswith(".whl")]
    if manifest["platforms"] != [platform] or sorted(manifest["wheels"]) != sorted(f"./{path}" for path in paths):
        yield "the manifest names another platform, or other wheels than the zip holds"
    wheels = [Wheel(io.BytesIO(archive.read(path)), Path(path).name) for path in paths]
    unused, ours = set(wheels), set(our_imports(archive))
    for python in LOCK["TARGETS"][platform][1]:
        fit = fitting_tags(platform, python)
        fitting = [wheel for wheel in wheels if wheel.tags & fit]
        unused -= set(fitting)
        faults = {*unmet_requirements(fitting, platform, python), *unmet_imports(ours, fitting, platform, python)}
        print(f"{platform}, Python {python}: {len(fitting)} wheels, {len(faults)} faults")
        yield from (f"Python {python}: {fault}" for fault in sorted(faults))
    yield from (f"{wheel.file_name} fits none of its Pythons" for wheel in unused)


def main(dist):
    faults = []
    for platform in LOCK["TARGETS"]:
        (path,) = dist.glob(f"*-{platform.replace('-', '_')}.zip")
        with zipfile.ZipFile(path) as archive:
            faults += [f"{path.name}: {fault}" for fault in faults_in(archive, platform)]
    return "\n".join(faults) or 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
