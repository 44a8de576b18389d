"""Adds what is new in the public API to tests/release/public-api.txt. It never takes a line away.

    python tools/public_api.py

Run it with a Python that has Affect Stage and `bpy`. A line is one promise, so that an addition changes no other line.
"""

import argparse
import inspect
from pathlib import Path

import affect_stage
from affect_stage.cli.bench import BENCHMARKS
from affect_stage.cli.parser import build_parser, commands_of
from affect_stage.emotion_model.settings import ModelSettings
from affect_stage.scenes.registry import all_scenes

LIST = Path(__file__).resolve().parent.parent / "tests" / "release" / "public-api.txt"
HEADER = "# What programs may rely on. `python tools/public_api.py` adds to it. A released line stays for good.\n"
PROTOCOLS = ("__iter__", "__len__", "__getitem__")


def of_function(name, function):
    """The first line has all that a caller must give, so a new required argument is a change and no addition."""
    given = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    needed = [one for one in given if one.default is one.empty and not str(one).startswith("*")]
    yield f"python {name}({', '.join(one.name + '=' * (one.kind == one.KEYWORD_ONLY) for one in needed)})"
    for place, one in enumerate(given, 1):
        if one not in needed:
            how = f"as argument {place}" if one.kind == one.POSITIONAL_OR_KEYWORD else "by name"
            yield f"python {name} takes {one.replace(annotation=one.empty)} {how}"


def of_class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("affect_stage")]
    yield from (f"python {name} extends {base.__name__}" for base in kind.__mro__[1:-1])
    if issubclass(kind, Exception):
        return
    yield from of_function(name, kind)
    members = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    if kind is affect_stage.Mind:  # Attributes that `__init__` sets are not on the class.
        members |= set(vars(kind()))
    for member in members:
        if member in PROTOCOLS or not member.startswith("_"):
            found = getattr(kind, member, None)
            yield from of_function(f"{name}.{member}", found) if callable(found) else [f"python {name}.{member}"]


def of_python():
    for name in affect_stage.__all__:
        found = getattr(affect_stage, name)
        yield from (of_class if inspect.isclass(found) else of_function)(name, found)
    yield from of_settings("model", ModelSettings)


def of_command(name, parser):
    """Positional arguments are told by their place, since their names are never typed."""
    actions = [one for one in parser._actions if one.dest not in ("help", "command", "action")]
    places = {one: f"argument {place}" for place, one in enumerate((a for a in actions if not a.option_strings), 1)}
    needed = [places.get(one) or one.option_strings[0] for one in actions if one.required and one.nargs != "*"]
    for group in parser._mutually_exclusive_groups:
        needed += [" or ".join(one.option_strings[0] for one in group._group_actions)] * group.required
    yield f"{name} needs {', '.join(needed) or 'nothing'}"
    for one in actions:
        count = {None: " VALUE", 0: "", "?": " [VALUE]", "*": " [VALUE]...", "+": " VALUE..."}[one.nargs]
        repeats = ", repeated" * isinstance(one, argparse._AppendAction)
        default = "" if one.nargs == 0 or one.default in (None, "", []) else f", by default {one.default}"
        for flag in one.option_strings or [places[one]]:
            yield f"{name} takes {flag}{count}{repeats}{default}"
            yield from (f"{name} takes {flag} {choice}" for choice in one.choices or ())
    for word, command in commands_of(parser).items():
        yield from of_command(f"{name} {word}", command)


def of_settings(name, settings):
    """With no defaults, since a later version may tune a scene."""
    if settings.implied_by("personality", "0,0,0,0,0"):
        yield f"{name} has personality: a shorthand"
    for key, field in settings.fields().items():
        yield f"{name} has {key}: {type(field.default).__name__}"
        yield from (f"{name} has {key}={choice}" for choice in field.choices)


def of_scenes():
    for name, scene in all_scenes().items():
        yield from of_settings(f"scene {name}", scene.settings)
        yield from (f"scene {name} has the script {script}" for script in scene.participants)
        yield f"scene {name} runs {next(iter(scene.participants))} by default"


def of_properties(name, struct, *, stored=False):
    """A .blend keeps a choice by its number, and a value that was never touched not at all."""
    for one in struct.properties:
        if one.is_runtime and not (stored and one.identifier == "name"):  # Blender 5 counts a group's own name.
            size = f"[{one.array_length}]" if getattr(one, "is_array", False) else ""
            has_default = not (size or one.is_hidden or (one.type == "ENUM" and not one.enum_items))
            default = getattr(one, "default", "") if has_default else ""
            default = f", by default {round(default, 5) if one.type == 'FLOAT' else default}" if default else ""
            yield f"{name} has {one.identifier}: {one.type.lower()}{size}{default}"
            for item in getattr(one, "enum_items", ()):
                yield f"{name} has {one.identifier}={item.identifier}" + f" as {item.value}" * stored


def of_blender():
    """The add-on must be registered."""
    import bpy

    for name in dir(bpy.ops.affect_stage):
        yield f"operator {name}"
        yield from of_properties(f"operator {name}", getattr(bpy.ops.affect_stage, name).get_rna_type())
    for group in bpy.types.Scene.bl_rna.properties:
        if group.identifier.startswith("affect_stage"):
            yield from of_properties(f"stored Scene.{group.identifier}", group.fixed_type, stored=True)


def offered():
    benchmarks = (f"command bench takes {name}" for name in BENCHMARKS)
    return {*of_python(), *of_command("command", build_parser()), *benchmarks, *of_scenes(), *of_blender()}


def promised():
    return {line for line in LIST.read_text("utf-8").splitlines() if line and not line.startswith("#")}


if __name__ == "__main__":
    affect_stage.register()
    LIST.touch()
    new = offered() - promised()
    LIST.write_text(HEADER + "".join(f"{line}\n" for line in sorted(new | promised())), "utf-8", newline="\n")
    print(f"Added {len(new)} lines to {LIST.name}.")
