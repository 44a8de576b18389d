"""Runs what the manual tells its reader to type. A new command is run too, and fails until its files are provided."""

import ast
import inspect
import json
import re
import runpy
import shlex
import shutil
import sys
import tomllib
from itertools import pairwise
from pathlib import Path
from textwrap import indent
from types import SimpleNamespace

import pytest
from PIL import Image

import affect_stage
from affect_stage.cli import live
from affect_stage.cli.main import main
from affect_stage.cli.parser import build_parser, commands_of, parse
from affect_stage.coaching.posture.model import load_model
from affect_stage.study.conduct.folder import StudyFolder
from affect_stage.study.protocols.reading import read_protocol

ROOT = Path(__file__).parents[2]
PAGES = {page.stem: page.read_text("utf-8") for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
COMMANDS = commands_of(build_parser())
OURS = re.compile(r"^(affect-stage|blender -c affect_stage|(python3|py -3\.11) tools/start\.py) (?!test\b)")
PROGRAMS = ("affect-stage", "blender", "python", "python3", "py", "pip", "sudo", "winget", "git", "npm")
MENTIONS = ("pip install", "sudo apt-get", "blender -c")
WORKFLOW = ".github/workflows/tests.yml"

ELSEWHERE = {
    # What cannot run in a test: its check, and the words in that which run it.
    "demo": (".ci/full", 'affect-stage" demo'),
    "bench": (".ci/full", 'affect-stage" bench'),
    "package": (".ci/full", "tools/start.py package"),
    "join": (".ci/xr/lesson.py", '"affect_stage", "join"'),
    "bridge": ("tests/sensors/test_links.py", 'command("bridge", "--input", tape'),
    "posture train": (".ci/xr/artist_stories.py", 'press("train_postures")'),
    "python3 tools/start.py test": (".ci/run", "tools/start.py test"),
    "py -3.11 tools/start.py test": (WORKFLOW, "tools/start.py test"),
    "pip install .": (".ci/full", 'install -q "git+file://$root"'),
    "pip install .[whisper]": (".ci/full", "torch==2.13.0 transformers"),
    "pip install .[voice]": (".ci/full", "piper-tts"),
    "sudo apt-get install libportaudio2": ("tools/start.py", "libportaudio2"),
    "python .ci/suggester.py": (".ci/run", ".ci/suggester.py"),
    'trials = pandas.read_csv("export/trials.csv")': (".ci/exports.py", 'read_csv(export / "trials.csv")'),
    'trials <- subset(read.csv("export/trials.csv"': (".ci/exports.py", 'read.csv(file.path(folder, "trials.csv")'),
}
UNCHECKED = ("winget install Python.Python.3.11 OpenJS.NodeJS.LTS", "python3 tools/lock_wheels.py")
"""One changes the computer, and the other the repository."""

VALUES = {
    # What a word in capitals stands for: after a command's flag, after any flag, on a page, in a command, or anywhere.
    **{"DIR": "recording", "SCENE": "proxemics", "S": "0.1", "N": "2", "ID": "1", "TIME": "0.1"},
    **{"COMMAND": "scenes", "ACTION": "list", "LABEL": "Good", "TEXT": "Calm", "CLIP": "walk", "PROTOCOL": "territory"},
    **{"--events": "events.csv", "--rate": "30", "--set": "neuroticism=0.5", "feel --set": "decay_s=5"},
    **{"--input": "pulse.csv", "--script": "polite", "--participant": "P07", "--library": "library"},
    **{"--sound": "talk.mp3", "--out": "new", "--recordings": "new", "--camera": "observer", "--height": "90"},
    **{"--avatar": "woman", "--at": "0.1", "--like": "proxemics", "--format": "uxf", "--display": "desktop"},
    **{"--id": "participant", "--lowest": "1", "--model": "model.json", "--code": "ABCD-EFGH", "--host": "127.0.0.1"},
    **{"--platform": "any", "ADDRESS": "127.0.0.1", "DEVICE": "vmc", "bench NAME": "minds"},
    **{"video --out": "new.mp4", "bake --out": "new.blend", "tags --out": "new.vtt", "library --out": "new.bvh"},
    **{"library FILE": "walk.bvh", "posture FILE": "skeleton.csv", "speech FILE": "talk.mp3"},
    **{"score FILE": "answers.csv", "story FILE": "story.toml", "rules FILE": "rules.txt"},
    **{"story --new": "eyewitness", "study FILE": "new.toml", "study DIR": "study", "appraisal.md DIR": "orders"},
}
SHORTER = {
    "run": "--seconds 6",
    "compare": "--seeds 2 --set duration_s=2",
    "video": "--height 90 --tag 1 --before 0 --after 0.1",
}


def fenced(page, language):
    return re.findall(rf"^```{language}\n(.*?)```", PAGES[page], re.S | re.M)


def quoted(page):
    """Each line of a block and each span of code, in order, with where it stands: `line`, `cell` or `span`."""
    text = re.sub(r"^```(?:sh|bash)\n(.*?)```", lambda block: indent(block[1], "    "), PAGES[page], flags=re.S | re.M)
    text = re.sub(r"^```.*?```", "", text, flags=re.S | re.M)
    for found in re.finditer(r"^ {4,}(?P<line>[^`\n]+)$|^\| `(?P<cell>[^`]+)`|`(?P<span>[^`]+)`", text, re.M):
        typed = " ".join(found[found.lastgroup].replace("\\|", "|").replace("\\", "/").split())
        yield re.sub(r"^time | [#>] .*| \.\.\.$", "", typed), found.lastgroup


def parser_of(words):
    """The command that they begin with, and the words after it."""
    parser = build_parser()
    while words and words[0] in commands_of(parser):
        parser, words = commands_of(parser)[words[0]], words[1:]
    return parser, words


def typed_in(page):
    """Our own commands lose the program's name. One with no more than flags, as in "`run --sound`", is a mention."""
    for typed, kind in quoted(page):
        first, *rest = (line := OURS.sub("", typed)).split()
        if line != typed or (first in COMMANDS and kind != "line"):
            parser, flags = parser_of(line.split())
            is_whole = kind == "line" or (kind, page) == ("cell", "commands")
            if is_whole or set(flags) - set(parser._option_string_actions):
                yield line
        elif rest and (first in PROGRAMS or first.startswith(".ci/")) and line not in MENTIONS:
            yield line.replace("'", "")


def is_synopsis(line):
    return bool(re.search(r"\[[-A-Z]|\b(?!RUN)[A-Z]{3,}\b", line)) or line in COMMANDS


def spelt_out(line, page):
    """A synopsis with no option, and with all: once for each side of a bar."""
    bare, full = line.replace("...", ""), re.sub(r"\[([^\[\]|]*)\]", r"\1", line.replace("...", ""))
    while "[" in bare:
        bare = re.sub(r"\[[^\[\]]*\]", "", bare)
    sides = (re.sub(r"\[([^\[\]]*) \| ([^\[\]]*)\]", side, full) for side in (r"\1", r"\2"))
    for variant in (bare, *sides):
        words = shlex.split(re.sub(r"[\[\]]|\|\S+", "", variant).replace("O,C,E,A,N", "0,0,0,0,1"))
        yield shlex.join(value_of(word, before, words[0], page) for before, word in pairwise(["", *words]))


def value_of(word, before, command, page):
    if not re.fullmatch(r"[A-Z]+|K=V", word):
        return word
    keys = (f"{command} {before}", before) if before.startswith("--") else (f"{page}.md {word}", f"{command} {word}")
    return next((VALUES[key] for key in keys if key in VALUES), None) or VALUES[word]


def check_of(line):
    return next((ELSEWHERE[key] for key in ELSEWHERE if f"{line} ".startswith(f"{key} ")), None)


TYPED = {page: list(typed_in(page)) for page in PAGES}
FOREIGN = sorted(
    {
        line
        for lines in TYPED.values()
        for line in lines
        if line.startswith((*(f"{name} " for name in PROGRAMS), ".ci/"))
    }
)
OWN = {page: [line for line in lines if line not in FOREIGN] for page, lines in TYPED.items()}
SYNOPSES = sorted({one for page in OWN for line in OWN[page] if is_synopsis(line) for one in spelt_out(line, page)})
EXAMPLES = {page: found for page, lines in OWN.items() if (found := [one for one in lines if not is_synopsis(one)])}


def enrol(folder, simulated):
    protocol = read_protocol("territory")
    StudyFolder.for_protocol(folder, protocol, simulated=simulated).admit(protocol, "P07", resume=False)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """What takes a while to make."""
    folder = tmp_path_factory.mktemp("made")
    affect_stage.run("proxemics", folder / "recording", seconds=0.3)
    affect_stage.add_tag(folder / "recording", 0.1, "Here")
    affect_stage.simulate_study("territory", folder / "study", 1, seconds=0.2)
    enrol(folder / "study", simulated=True)
    affect_stage.import_clips(affect_stage.export_clip("walk", None, folder / "walk.bvh"), folder / "library")
    return folder


@pytest.fixture
def provide(made, tmp_path, write, sound_file, syllables, skeleton_trace, standing):
    """Makes the files that a command names, unless an earlier command has."""

    def labelled_skeleton():
        header, *rows = skeleton_trace(lambda _: standing(), 1).read_text().splitlines()
        write("\n".join([f"{header},posture", *(f"{row},none" for row in rows)]), "skeleton.csv")

    items = ",".join(f"sus_{number}" for number in range(1, 11))
    texts = {
        "events.csv": "time_s,emotion,intensity\n0,fear,1\n",
        "pulse.csv": "time_s,x,y,z,signal_heart_rate\n0,0,-3,1.6,70\n0.3,0,-3,1.6,120\n",
        "answers.csv": f"participant,{items},there,room\nP01,5,1,5,1,5,1,5,1,5,1,Often,Never\n",
        "presence.toml": fenced("questionnaires", "toml")[0],
        "story.toml": "\n".join(fenced("story-tutorial", "toml")),
        "rules.txt": fenced("rules", "text")[0],
    }
    makers = {
        "orders": lambda: affect_stage.run("peacekeeping", "orders", seconds=52),
        "RUN": lambda: affect_stage.run("proxemics", "RUN", input=write("time_s,x,y,z\n0,0,-3,1.6\n84,0,-3,1.6\n")),
        "talk.mp3": lambda: sound_file(syllables(3), "talk.mp3"),
        "talk.pdf": lambda: Image.new("RGB", (160, 90), "navy").save("talk.pdf"),
        "model.json": lambda: write(json.dumps(load_model("").as_data()), "model.json"),
        "skeleton.csv": labelled_skeleton,
    }

    def provide(words):
        if "--resume" in words:
            enrol(Path(words[words.index("--out") + 1]), simulated=False)
        for name in (word.rpartition("=")[2] for word in words[1:]):
            if Path(name).exists():
                continue
            if name in makers:
                makers[name]()
            elif name in texts and "--new" not in words:
                write(texts[name], name)
            elif (made / name).exists():
                (shutil.copytree if (made / name).is_dir() else shutil.copy)(made / name, name)

    return provide


@pytest.fixture
def window(request, monkeypatch):
    """Blender's module takes the place of the Blender that a command opens. It lacks only the window's events."""

    def run(launch, check):
        from affect_stage.operators.lifetime import stop_run

        state, wanted = request.getfixturevalue("state"), json.loads(launch[-1])
        live.fill_in_and_press(wanted | {"stations": {}})  # Those need ports. `.ci/xr/lesson.py` opens them.
        assert {"start": state.live, "start_study": state.study, "review": state.review}[wanted["button"]], (
            state.message
        )
        stop_run("the test")
        return SimpleNamespace(returncode=0)

    monkeypatch.setattr(live, "find_blender", lambda: "blender")
    monkeypatch.setattr(live, "subprocess", SimpleNamespace(run=run))


@pytest.fixture
def enter(provide, window, tmp_path, monkeypatch, capsys):
    """Runs a line, and gives its stdout."""
    monkeypatch.chdir(tmp_path)

    def enter(line):
        words = shlex.split(line)
        if check_of(line):
            return parse(words).command
        provide(words)
        if words[0] == "video" and not affect_stage.list_tags(words[1]):
            affect_stage.add_tag(words[1], 0, "Where it is cut")
        shorter = "--simulate 1 --seconds 0.2" if "--simulate" in words else SHORTER.get(words[0], "")
        status, (printed, complaint) = main(words + shorter.split()), capsys.readouterr()
        assert status == 0, f"{line}: {complaint}"
        return printed

    return enter


def case(name, lines, long):
    """A computer that cannot draw leaves tests out by the word "video"."""
    commands = {line.split()[0] for line in lines}
    label = name + "-video" * ("video" in commands and "video" not in name)
    return pytest.param(name, id=label, marks=[pytest.mark.long] * bool(commands & long))


@pytest.mark.parametrize("line", [case(line, [line], {"video"}) for line in SYNOPSES])
def test_a_synopsis_works_with_no_option_and_with_all(line, enter):
    assert enter(line).strip()


@pytest.mark.parametrize("page", [case(page, lines, {"video", "live"}) for page, lines in EXAMPLES.items()])
def test_a_pages_examples_work_in_their_order(page, enter):
    for line in EXAMPLES[page]:
        assert enter(line).strip(), line


@pytest.mark.parametrize("line", [line for line in FOREIGN if "rating_strips" not in line])
def test_another_programs_command_has_its_check(line):
    if line.startswith(".ci/full "):
        steps = re.search(r"\$\{\*:-(.*)\}", text_of(".ci/full"))[1].split()
        assert set(line.split()[1:]) <= set(steps)
    else:
        assert check_of(line) or line in UNCHECKED, "Run it here, or list it in ELSEWHERE with the check that does."
    extras = tomllib.loads(text_of("pyproject.toml"))["project"]["optional-dependencies"]
    assert set(re.findall(r"\.\[(\w+)\]", line)) <= set(extras)
    assert all(text_of(script) for script in re.findall(r"\S+\.py", line))


def text_of(name):
    if name.startswith(".") and not (ROOT / name.partition("/")[0]).is_dir():
        pytest.skip("only a clone has the checks")
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("typed", ELSEWHERE)
def test_what_is_left_to_a_check_is_in_the_manual_and_in_that_check(typed):
    file, words = ELSEWHERE[typed]
    assert any(typed in text.replace("\\", "/").replace("'", "") for text in PAGES.values()) and words in text_of(file)


@pytest.mark.long
def test_rating_strips_are_drawn_and_scored(blender, tmp_path, write, monkeypatch, capsys):
    tool = runpy.run_path(str(ROOT / "tools/rating_strips.py"))["main"]
    tool.__globals__.update(STRIPS=8, STRIPS_A_SHEET=8, FRAMES=1)
    monkeypatch.chdir(tmp_path)
    write("strip,pleasure,arousal,dominance\n" + "".join(f"{n},+,+,+\n" for n in range(1, 9)), "answers.csv")
    for line in (line for line in TYPED["motion"] if "rating_strips" in line):
        monkeypatch.setattr(sys, "argv", line.split()[1:])
        assert tool() == 0
    assert len(list(tmp_path.glob("OUT/*/strips-*.jpg"))) == 2 and "arousal: 50%" in capsys.readouterr().out


@pytest.mark.parametrize("page", [page for page in PAGES if fenced(page, "(?:python|r)")])
def test_a_pages_programs_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert all(code.startswith(tuple(ELSEWHERE)) for code in fenced(page, "r"))
    for code in fenced(page, "python"):
        if not code.startswith(tuple(ELSEWHERE)):
            exec(code, {})
            assert capsys.readouterr().out.count("\n") == code.count("print(")


def calls(prefix, names):
    """Such as `run(scene, out, seed=)`: the function's name, and the names before and with an equals sign."""
    for typed, _ in (one for page in PAGES for one in quoted(page)):
        if (call := re.fullmatch(rf"{prefix}({names})\((.*)\)", typed)) is not None:
            parsed = ast.parse("f({})".format(re.sub(r"=(?=,|$)", "=0", call[2])), mode="eval").body
            given = [one.id for one in parsed.args if isinstance(one, ast.Name)]
            yield call[1], given, [one.arg for one in parsed.keywords]


def test_a_function_has_the_arguments_that_the_manual_gives_it():
    found = list(calls("", "|".join(affect_stage.__all__)))
    assert len(found) > 20
    for name, given, named in found:
        signature = inspect.signature(getattr(affect_stage, name))
        assert list(signature.bind(*given, **dict.fromkeys(named)).arguments)[: len(given)] == given, name


def test_an_operator_has_the_properties_that_the_manual_gives_it(buttons):
    found = list(calls(r"bpy\.ops\.affect_stage\.", r"\w+"))
    assert found
    for name, _, named in found:
        assert set(named) <= set(getattr(buttons, name).get_rna_type().properties.keys()), name


def test_every_command_and_flag_is_in_the_manual():
    def missing(parser):
        for action in parser._actions:
            flags = action.option_strings
            if flags and not any(re.search(rf"{flag}\b", text) for flag in flags for text in PAGES.values()):
                yield f"{parser.prog} {flags[0]}"
        for name, command in commands_of(parser).items():
            yield from missing(command) if re.search(rf"[`| ]{name}\b", PAGES["commands"]) else [command.prog]

    assert list(missing(build_parser())) == []
