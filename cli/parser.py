"""The commands' names and flags."""

import argparse
from collections.abc import Callable
from typing import Any, NoReturn

from ..base.errors import InputError, unknown_name
from ..base.version import version
from .review_parser import add_review_commands


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = build_parser()
    first = next((word for word in arguments if not word.startswith("-")), None)
    if first is not None and first not in commands_of(parser):
        raise unknown_name("command", first, commands_of(parser))
    if "--personality" in arguments[:-1]:  # Or argparse would take a leading minus for a flag.
        at = arguments.index("--personality")
        arguments = [*arguments[:at], "=".join(arguments[at : at + 2]), *arguments[at + 2 :]]
    return parser.parse_args(arguments)


def commands_of(parser: argparse.ArgumentParser) -> dict[str, argparse.ArgumentParser]:
    """Those directly under it."""
    groups = (action for action in parser._actions if isinstance(action, argparse._SubParsersAction))
    return {name: command for group in groups for name, command in group.choices.items()}


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="affect-stage", description="Characters with a personality, emotions and a mood.")
    parser.add_argument("--version", action="version", version=version())
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    parser.add_argument("--json", action="store_true", help="print one JSON document, and nothing else")

    def command(
        name: str, help: str, *, folder: bool = False, settings: bool = False, under: Any = commands
    ) -> argparse.ArgumentParser:
        added: argparse.ArgumentParser = under.add_parser(name, help=help, description=help, allow_abbrev=False)
        added.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON document")
        if folder:
            added.add_argument("folder", metavar="DIR", help="a recording")
        if settings:
            added.add_argument("--set", action="append", default=[], metavar="K=V", help="a setting; may be repeated")
        return added

    demo = command("demo", "a scripted visit to the proxemics scene, with a video and a report")
    demo.add_argument("--out", metavar="DIR", help="default: a new folder, affect-stage-demo")
    command("scenes", "list the scenes with their settings and scripted participants")

    feel = command("feel", "run one mind", settings=True)
    feel.add_argument("--personality", metavar="O,C,E,A,N", required=True, help="five traits from -1 to 1")
    feel.add_argument("--events", metavar="FILE", help="a CSV of time_s,emotion,intensity and optionally cause")
    feel.add_argument("--seconds", metavar="S", help="default: until ten seconds after the last event")
    feel.add_argument("--rate", metavar="HZ", default="90", help="steps a second (default: 90)")

    run = command("run", "run a scene with no window, as fast as it can", settings=True)
    run.add_argument("scene", metavar="SCENE")
    run.add_argument("--out", metavar="DIR", required=True, help="a folder that holds no recording yet")
    source = run.add_mutually_exclusive_group()
    source.add_argument("--input", metavar="TRACE", help="a CSV of time_s,x,y,z and more")
    source.add_argument("--script", metavar="NAME", help="a scripted participant (default: the scene's first)")
    run.add_argument("--seed", metavar="N", type=int, default=0)
    run.add_argument("--seconds", metavar="S", help="the scene's duration")
    run.add_argument("--participant", metavar="ID", default="")
    run.add_argument("--library", metavar="DIR", help="your own clips and characters")
    run.add_argument("--sound", metavar="FILE", help="a recorded talk, in the microphone's place")
    run.add_argument("--keep-sound", action="store_true", help="its speaker has agreed: copy it into the recording")

    speech = command("speech", "measure a talk's sound")
    speech.add_argument("file", metavar="FILE", help="WAV, FLAC, Ogg or MP3")
    speech.add_argument("--no-whisper", action="store_true", help="make no transcript, even if Whisper is installed")

    score = command("score", "score a sheet of answers to a questionnaire")
    score.add_argument("questionnaire", metavar="NAME", help="sus, sam, ssq, or a questionnaire's TOML file")
    score.add_argument("file", metavar="FILE", help="a CSV with a row a participant, in numbers or in words")
    score.add_argument("--id", metavar="COLUMN", default="", help="the column that names the participant")
    score.add_argument("--lowest", metavar="N", type=int, help="the lowest choice's number: 1 for an SSQ coded 1 to 4")

    live = command("live", "open Blender on a scene, and start it", settings=True)
    live.add_argument("scene", metavar="SCENE")
    live.add_argument("--display", choices=("auto", "vr", "desktop", "screen"), default="auto")
    live.add_argument("--participant", metavar="ID", default="")
    live.add_argument("--library", metavar="DIR", help="your own clips and characters")
    live.add_argument("--recordings", metavar="DIR", help="where the run's folder goes")

    live.add_argument(
        "--stations", choices=("local", "network"), help="let others join, from this computer or from the network"
    )
    join = command("join", "open Blender as a puppeteer's, a coach's or an observer's station")
    join.add_argument("address", metavar="ADDRESS", nargs="?", default="", help="the trainee's; default: this computer")
    join.add_argument(
        "--code", metavar="CODE", default="", help="from the trainee's panel; default: $AFFECT_STAGE_CODE"
    )
    join.add_argument("--library", metavar="DIR", help="a copy of the trainee's own clips and characters")

    replay = command("replay", "run a recording's input again, and compare", folder=True)
    replay.add_argument("--check", action="store_true", help="exit 1 if anything differs")

    video = command("video", "render a recording to video.mp4", folder=True)
    video.add_argument(
        "--camera", metavar="NAME", default="participant", help="participant (default), observer or both"
    )
    video.add_argument("--overlay", action=argparse.BooleanOptionalAction, default=True, help="show the mood")
    video.add_argument("--height", metavar="PIXELS", type=int, default=540, help="default: 540")
    video.add_argument("--out", metavar="FILE", help="default: video.mp4 in the recording, or tag-ID.mp4")
    add_review_commands(command, video)

    command("report", "write summary.json and report.html, of an interrupted run too", folder=True)
    bake = command("bake", "save a recording as a .blend of keyframes and NLA strips", folder=True)
    bake.add_argument("--out", metavar="FILE", required=True, help="a .blend file that does not exist yet")
    actions = command("library", "work on a clip library").add_subparsers(
        dest="action", metavar="ACTION", required=True
    )

    def library_command(name: str, help: str, *, needed: bool) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=help, description=help, allow_abbrev=False)
        added.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print one JSON document")
        added.add_argument("--library", metavar="DIR", required=needed, help="the library's folder")
        return added

    bring_in = library_command("import", "bring in FBX, glTF, VRM or BVH files", needed=True)
    bring_in.add_argument("files", metavar="FILE", nargs="+", help="a file, or a folder of them")
    bring_in.add_argument("--characters", action="store_true", help="add each file's character to the cast too")
    export = library_command("export", "write a clip on our skeleton", needed=False)
    export.add_argument("clip", metavar="CLIP")
    export.add_argument("--out", metavar="FILE", required=True, help="a .bvh or .glb file")
    library_command("suggest", "propose a PAD label from a file's motion", needed=False).add_argument(
        "file", metavar="FILE"
    )

    postures = command("posture", "tell a speaker's postures").add_subparsers(
        dest="action", metavar="ACTION", required=True
    )
    classify = command("classify", "name the posture in each row of a trace", under=postures)
    classify.add_argument("file", metavar="FILE", help="a trace of a skeleton, or of head and hands")
    train = command("train", "train a model on simulated people, and on any real ones", under=postures)
    train.add_argument("--out", metavar="FILE", help="default: a new file, posture-model.json")
    train.add_argument("--seed", metavar="N", type=int, default=0)
    evaluate = command("evaluate", "test a model on new simulated people, and on any real ones", under=postures)
    for action in (train, evaluate):
        action.add_argument("files", metavar="FILE", nargs="*", help="a person's labelled trace, or a folder of them")
    for action in (classify, evaluate):
        action.add_argument("--model", metavar="FILE", default="", help="default: the shipped one")

    _add_study(command)
    _add_stories(command)

    rules = command("rules", "check a file of the audience's fuzzy rules, or write one to edit")
    rules.add_argument("file", metavar="FILE", nargs="?", default="", help="default: the built-in rules")
    rules.add_argument("--new", action="store_true", help="first write the built-in rules to FILE")

    bridge = command("bridge", "serve this computer's sensor to a Blender on another")
    bridge.add_argument("device", metavar="DEVICE", nargs="?", help="kinect (default), openvr, vmc or recording")
    bridge.add_argument("--host", metavar="ADDRESS", default="127.0.0.1", help="0.0.0.0 for the network, with --code")
    bridge.add_argument("--port", metavar="N", help="default: 39570")
    bridge.add_argument("--code", metavar="CODE", default="", help="a pairing code of at least 8 characters")
    bridge.add_argument("--input", metavar="TRACE", help="the skeleton trace that a recording plays")
    bridge.add_argument("--vmc-port", metavar="N", help="default: 39539")
    bridge.add_argument("--vmc-sender", metavar="ADDRESS", default="", help="default: this computer")
    bridge.add_argument("--seconds", metavar="S", help="stop then, and exit 1 unless frames were arriving")

    bench = command("bench", "run benchmarks beside their baselines")
    bench.add_argument("names", metavar="NAME", nargs="*", help="default: all")
    command("doctor", "say what works on this machine, and how to mend the rest")
    package = command("package", "build the extension's zips and the wheel")
    package.add_argument("--out", metavar="DIR", default="dist", help="default: dist")
    package.add_argument("--platform", metavar="NAME", action="append", help="such as windows-x64; default: all")
    return parser


def _add_study(command: Callable[..., argparse.ArgumentParser]) -> None:
    actions = command("study", "plan, run and export a whole study").add_subparsers(
        dest="action", metavar="ACTION", required=True
    )
    new = command("new", "write a protocol to edit", under=actions)
    new.add_argument("file", metavar="FILE", help="a .toml file that does not exist yet")
    new.add_argument("--like", metavar="NAME", default="territory", help="territory (default), proxemics or companion")
    plan = command("plan", "check a protocol, and show every participant's order", under=actions)
    run = command("run", "take a participant through a protocol in Blender, or simulate many", under=actions)
    for action in (plan, run):
        action.add_argument("protocol", metavar="PROTOCOL", help="a .toml file, or territory, proxemics or companion")
    plan.add_argument("--participants", metavar="N", help="default: one balanced round")
    run.add_argument("--out", metavar="DIR", required=True, help="the study's folder")
    who = run.add_mutually_exclusive_group(required=True)
    who.add_argument("--participant", metavar="ID")
    who.add_argument("--simulate", metavar="N", help="a dry run with so many scripted participants, with no window")
    run.add_argument("--resume", action="store_true", help="go on with a participant who has not finished")
    run.add_argument("--display", choices=("auto", "vr", "desktop", "screen"), default="auto")
    run.add_argument("--seconds", metavar="S", help="in a dry run, cut every trial short")
    status = command("status", "list who has taken part, and how far they came", under=actions)
    export = command("export", "write the tidy table, UXF, BIDS and EmotionML into the study's export/", under=actions)
    export.add_argument(
        "--format", metavar="NAME", action="append", default=[], help="table, uxf, bids or emotionml (default: all)"
    )
    report = command("report", "write the study's report.html", under=actions)
    for action in (status, export, report):
        action.add_argument("folder", metavar="DIR", help="the study's folder")
    remove = command("remove", "delete all of one participant's data", under=actions)
    remove.add_argument("folder", metavar="DIR", help="a study, or a folder of studies and recordings")
    remove.add_argument("--participant", metavar="ID", required=True)
    remove.add_argument("--dry-run", action="store_true", help="only list what would go")


def _add_stories(command: Callable[..., argparse.ArgumentParser]) -> None:
    why = command("why", "say why a character feels and moves as it does", folder=True)
    why.add_argument("--avatar", metavar="NAME", default="", help="default: the first")
    why.add_argument("--at", metavar="SECONDS", help="default: the end")
    story = command("story", "check a story's file and speak its lines, or write one to edit")
    story.add_argument("file", metavar="FILE", help="a .toml file")
    story.add_argument("--new", metavar="SCENE", nargs="?", const="story", help="first copy a shipped story to FILE")
    story.add_argument("--library", metavar="DIR", help="your own clips and characters")
    compare = command("compare", "compare the survival scene's two agents over many seeds", settings=True)
    compare.add_argument("--seeds", metavar="N", default="100", help="default: 100")


def settings_of(parsed: argparse.Namespace) -> dict[str, str]:
    if wrong := [pair for pair in parsed.set if "=" not in pair]:
        raise InputError(f"--set {wrong[0]!r} has no value. Write NAME=VALUE.")
    return dict(pair.split("=", 1) for pair in parsed.set)
