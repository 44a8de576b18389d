"""limits.py [WORD]...: tries each limit on input that the manual states, or those whose names hold a word.

Input just past a limit must be refused with its message, and input under it must be read. Each is read in a process
of its own, with its memory and its processor time capped.
"""

import importlib
import json
import os
import re
import resource
import struct
import sys
import tempfile
import traceback
from pathlib import Path
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Each of its threads reserves address space.

import affect_stage
from affect_stage.base.files import read_json
from affect_stage.behaviour.bml.reading import read_bml
from affect_stage.clips.label_sheets import read_sheet
from affect_stage.clips.labels import Label
from affect_stage.clips.retarget.bvh import read_bvh
from affect_stage.clips.take import Take
from affect_stage.coaching.fuzzy.rule_file import rules_text
from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.link.messages import MAX_ORDER_BYTES, MalformedError, Unframer
from affect_stage.scenery.slides.deck import open_deck
from affect_stage.scenes.story.materials import bml_in, read_story
from affect_stage.sensors.skeleton_csv import HEADER
from affect_stage.sensors.trace import Trace
from affect_stage.session.recording import Recording
from affect_stage.session.tags import Tags
from affect_stage.sound.speech.reader import read_sound
from affect_stage.sound.spoken import Wanted, measure
from affect_stage.study.conduct.folder import checked_id
from affect_stage.study.conduct.journal import Journal
from affect_stage.study.questionnaires.loading import load_questionnaire

MB = 1_000_000
READS = None


class Case(NamedTuple):
    name: str
    content: object
    """Text; a number of bytes that are never written; or a function that gives the text, or fills the path."""
    refusal: str | None
    seconds: int = 2
    megabytes: int = 300
    """Of address space, over what Python and the package take."""


def each(count, text, separator="\n"):
    return separator.join(text.replace("@", str(number)) for number in range(count))


def head_trace(seconds):
    return "time_s,x,y,z,yaw_deg\n" + "".join(f"{tick / 90:.4f},0.5,-3,1.6,10\n" for tick in range(90 * seconds))


def asked(items=1, text="a", label="b"):
    return f'format = 1\nchoices = ["a", "{label}"]\n' + each(items, f'[[items]]\ntext = "{text}"')


def block(trials=1, more=""):
    return f'[[step]]\nkind = "block"\nscene = "proxemics"\n{more}\n' + each(trials, '[[step.trial]]\ncondition = "c@"')


def pages(count, text="a"):
    return each(count, f'[[step]]\nkind = "instructions"\ntext = "{text}"')


def cast(count=1, goals=0, steps=0):
    wants = each(goals, '{ wants = "f@", that = "g@" }', ",")
    plan = ",".join(f'{{ step = "s", needs = "f{step}", gives = "f{step + 1}" }}' for step in range(steps))
    people = each(count, f'[characters.c@]\ncast = "man"\nplace = [0, 0, 0]\ngoals = [{wants}]\nplan = [{plan}]')
    return f"{people}\n[facts]\n{each(max(goals, steps + 1), 'f@ = 0.5')}\n"


def beats(text):
    return f"{cast()}[beats]\n{text}\n"


def calls(depth):
    return beats(
        "".join(f'b{number} = [{{ call = "b{number + 1}" }}]\n' for number in range(1, depth)) + f"b{depth} = []"
    )


def menu(choices=1, question="q"):
    listed = each(choices, '{ text = "@", beat = "b" }', ",")
    return beats("b = []") + f'[menus.m]\nquestion = "{question}"\nchoices = [{listed}]'


def bvh(bones, frames, step_s, rows=None):
    joints = each(bones - 1, "JOINT b@\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n}")
    start = f"HIERARCHY\nROOT a\n{{\n{joints}\n}}\nMOTION\nFrames: {frames}\nFrame Time: {step_s}\n"
    return start + ("12.345 " * 3 * (bones - 1) + "\n") * (frames if rows is None else rows)


def tags(count, label="a", comment=""):
    listed = [{"id": id, "time_s": id, "label": label, "comment": comment} for id in range(1, count + 1)]
    return json.dumps({"format": 1, "last_id": count, "tags": listed})


def sparse(path, size, start=b""):
    with path.open("wb") as file:
        file.write(start)
        file.truncate(size)


def wav(seconds, rate=8000):
    size = 2 * rate * seconds
    header = struct.pack(
        "<4sI8sIHHIIHH4sI", b"RIFF", 36 + size, b"WAVEfmt ", 16, 1, 1, rate, 2 * rate, 2, 16, b"data", size
    )
    return lambda path: sparse(path, 44 + size, header + bytes(range(256)) * min(size // 256, 4000))


def files(count, suffix, size):
    def fill(path):
        path.mkdir()
        for number in range(count):
            sparse(path / f"{number}{suffix}", size)

    return fill


def pdf(count):
    def fill(path):
        document = importlib.import_module("pypdfium2").PdfDocument.new()
        for _ in range(count):
            document.new_page(160, 90)
        document.save(path)

    return fill


def picture(width, height):
    return lambda path: importlib.import_module("PIL.Image").new("1", (width, height)).save(path)


def zipped(size):
    def fill(path):
        numpy = importlib.import_module("numpy")
        numpy.savez_compressed(path, format=1, turns=numpy.zeros(size, "u1"))

    return fill


def measures(path):
    session = {"format": 1, "status": "complete", "scene": "", "settings": {}, "seed": 0, "participant": ""}
    path.with_name("session.json").write_text(json.dumps(session))
    return Recording(path.parent).measures()


def imported(path):
    (result,) = affect_stage.import_clips(path, path.with_name("library"))
    raise affect_stage.InputError(result.get("error"))


def large_character(path):
    """The mesh is made in place, which spares writing and importing so large a file."""
    bpy = importlib.import_module("bpy")
    from affect_stage.clips.library import Library
    from affect_stage.clips.retarget.motion import Rig
    from affect_stage.stage.importing.skins import name_for

    (mesh := bpy.data.meshes.new("large")).vertices.add(int(path.read_text()))
    library, rig = Library(path.with_name("library"), create=True), Rig(str(path), (), (), None)
    return name_for(library, "large", rig, [bpy.data.objects.new("large", mesh)])


XYZ, FEEL, PAD = "time_s,x,y,z\n", "time_s,emotion,intensity\n", "pleasure,arousal,dominance\n"
RULE, LONG = "IF focused THEN up\n", 99_000
TERM = "up = verdict 0 0.5 1\n"
WITH_BLENDER = {"seconds": 20, "megabytes": 6000}
CASES = {
    ("trace.csv", lambda path: next(iter(Trace(path)))): [
        Case("500 MB", 500 * MB + 1, "limit of 500 MB"),
        Case("a line's length", XYZ + "0,1,1," + "1" * 99_995 + "\n", "line 2: longer than the limit"),
        Case("a line just short enough", XYZ + "0,1,1,1." + "1" * 99_991 + "\n", READS),
        Case("a long cell that is nearly a number", XYZ + "0,1,1," + "1" * LONG + "x", "line 2: z is"),
        Case("51 lines above the header", "title\n" * 51 + XYZ + "0,1,1,1", "limit of 50 lines"),
        Case("50 lines above the header", "title\n" * 50 + XYZ + "0,1,1,1", READS),
        Case("over a day", XYZ + "0,1,1,1\n86401,1,1,1", "line 3: .*limit of 86400 s"),
        Case("a day, 1,000 m out", XYZ + "0,1000,1,1\n86400,1,1,1", READS),
        Case("1,001 m", XYZ + "0,1001,1,1", "from -1000 to 1000"),
        Case("a joint at 101 m", f"{HEADER}\n0{',101' * 75}", "from -100 to 100"),
        Case("33 signals", f"time_s,{each(33, 'signal_@', ',')}\n0", "limit of 32 signals"),
        Case("32 signals", f"time_s,{each(32, 'signal_@', ',')}\n0", READS),
        Case("20 minutes at 90 Hz", lambda _: head_trace(1200), READS, 10),
        Case("20 minutes of skeleton", lambda _: f"{HEADER}\n{each(36_000, '@e-2' + ',1.234' * 75)}", READS, 20),
    ],
    ("feel.csv", lambda path: affect_stage.feel(None, path, seconds=1)): [
        Case("1,000,001 events", lambda _: FEEL + "9,joy,1\n" * 1_000_001, "limit of 1000000 events", 30),
        Case("10,000 events", lambda _: FEEL + "0,joy,1\n" * 10_000, READS),
    ],
    ("steps", lambda path: affect_stage.feel(seconds=path.read_text(), rate=100)): [
        Case("2,000,100", "20001", "limit of 2000000 steps"),
        Case("120,000", "1200", READS, 10),
    ],
    ("emotions.csv", lambda path: load_emotion_table(str(path))): [
        Case("257", f"emotion,{PAD}{each(257, 'e@,0,0,0')}", "limit of 256"),
        Case("256", f"emotion,{PAD}{each(256, 'e@,0,0,0')}", READS),
        Case("a long cell of traits", f"emotion,traits,{PAD}e,N{' ' * LONG}x,0,0,0", "line 2: traits"),
    ],
    ("labels.csv", lambda path: read_sheet(path, {f"c{number}": Label() for number in range(10_000)})): [
        Case("10,000 clips", lambda _: f"clip,{PAD}{each(10_000, 'c@,0.5,0,0')}", READS, 5),
        Case("a long name", f"clip,{PAD}{'1-' * (LONG // 2)}x,0,0,0", "line 2: unknown clip"),
    ],
    ("any.json", read_json): [
        Case("20 MB", 20 * MB + 1, "limit of 20 MB"),
        Case("just under 20 MB", lambda _: "[" + '{"a": [0.25, "word"]},' * 900_000 + "0]", READS, 10, 600),
        Case("101 levels", "[" * 101 + "0" + "]" * 101, "limit of 100 levels"),
        Case("100 levels", "[" * 100 + "0" + "]" * 100, READS),
        Case("a million levels", "[" * MB, "nested too deeply"),
    ],
    ("measures.jsonl", measures): [
        Case("4,000 MB", 4000 * MB + 1, "limit of 4000 MB"),
        Case("one endless line", 3999 * MB, "limit of 20 MB"),
        Case("a day's", lambda _: '{"seconds": 1.5}\n' * 172_800, READS, 10),
    ],
    ("journal.jsonl", Journal): [
        Case("50 MB", 50 * MB + 1, "limit of 50 MB"),
        Case("20,000 lines", lambda _: '{"at": "", "event": "note", "text": "a"}\n' * 20_000, READS),
    ],
    ("tags.json", lambda path: Tags(path.parent).all()): [
        Case("2,001", tags(2001), "at most 2000 tags"),
        Case("2,000 of the longest", lambda _: tags(2000, "a" * 80, "a" * 2000), READS),
        Case("a label's length", tags(1, "a" * 81), "limit of 80"),
        Case("a comment's length", tags(1, comment="a" * 2001), "limit of 2000"),
    ],
    ("id", lambda path: affect_stage.run("proxemics", path.with_name("run"), participant=path.read_text())): [
        Case("a run's", "a" * 201, "limit of 200", 5),
    ],
    ("id", lambda path: checked_id(path.read_text())): [Case("33", "a" * 33, "up to 32"), Case("32", "a" * 32, READS)],
    ("answers.csv", lambda path: affect_stage.score("sam", path)): [
        Case("20 MB", 20 * MB + 1, "limit of 20 MB"),
        Case(
            "just under 20 MB", lambda _: f"id,remark,{PAD}" + each(19_000, f"p@,{'a; ' * 330},1,5,9"), READS, 15, 900
        ),
        Case("2,001 columns", each(1998, "c@,", "") + PAD, "over 2000 columns"),
        Case("2,000 columns", each(1997, "c@,", "") + PAD + "1," * 1999 + "1", READS),
        Case("a long answer", f"id,{PAD}p,1,1,a{' ' * LONG}a", "line 2"),
        Case("a long header", f"id,{'a ' * (LONG // 2)},{PAD}p,1,1,1,1", READS),
    ],
    ("asked.toml", lambda path: load_questionnaire(str(path), path)): [
        Case("1 MB", MB + 1, "limit of 1 MB"),
        Case("301 items", asked(301), "from 1 to 300"),
        Case("300 items in 1 MB", asked(300, "a" * 3300), READS),
        Case("a text's length", asked(text="a" * 5001), "limit of 5000"),
        Case("a label's length", asked(label="b" * 121), "limit of 120"),
        Case("the longest text and label", asked(1, "a" * 5000, "b" * 120), READS),
        Case("13 choices", asked(label=each(12, "@", '", "')), "from 2 to 12"),
        Case("101 levels", "a = " + "[" * 100 + "0" + "]" * 100, "limit of 100 levels"),
        Case("one endless key", "a." * 499_000 + "a = 1", "line 1: .*limit of 100 levels"),
    ],
    ("protocol.toml", affect_stage.plan_study): [
        Case("1 MB", MB + 1, "limit of 1 MB"),
        Case("201 steps", pages(201), "limit of 200"),
        Case("200 steps in 1 MB", pages(200, "a" * 4900), READS),
        Case("1,001 trials", block(7, "repeats = 143"), "limit of 1000 trials"),
        Case("1,000 trials in a Latin square", block(1000, 'order = "latin_square"'), READS, 20),
        Case("51 groups", f"[groups]\n{each(51, 'g@ = {}')}\n{block()}", "limit of 50"),
        Case("50 groups", f"[groups]\n{each(50, 'g@ = {}')}\n{block(20)}", READS, 5),
        Case("a text's length", pages(1, "a" * 20_001), "limit of 20000"),
    ],
    ("story.toml", read_story): [
        Case("1 MB", MB + 1, "limit of 1 MB"),
        Case("13 characters", cast(13), "limit of 12"),
        Case("51 goals", cast(goals=51), "limit of 50"),
        Case("201 steps", cast(steps=201), "limit of 200"),
        Case("the largest cast", cast(12, 50, 200), READS),
        Case("501 facts", cast() + each(500, "more@ = 1"), "limit of 500"),
        *(
            Case(f"501 {key}", f"{cast()}[{key}]\n{each(501, 'a@ = {}')}", "limit of 500")
            for key in ("events", "menus")
        ),
        Case("501 beats", beats(each(501, "b@ = []")), "limit of 500"),
        Case("501 actions", beats(f"b = [{'{ wait = 1 },' * 501}]"), "limit of 500"),
        Case("500 beats in 1 MB", beats(each(500, f"b@ = [{'{ wait = 1 },' * 150}]")), READS, 15),
        Case("a line's length", beats(f'b = [{{ who = "c0", say = "{"a" * 401}" }}]'), "limit of 400"),
        Case("a question's length", menu(question="q" * 71), "limit of 70"),
        Case("21 choices", menu(21), "limit of 20"),
        Case("20 choices", menu(20, "q" * 70), READS),
        Case("21 calls", calls(21), "limit of 20"),
        Case("20 calls", calls(20), READS),
    ],
    ("direction.xml", lambda path: read_bml(bml_in(path), str(path), ["ann"], ["door"])): [
        Case("200,001 characters", "<bml/>".ljust(200_001), "limit of 200000"),
        Case("1 GB", 1000 * MB, "limit of 0.8 MB"),
        Case("9 levels", "<a>" * 9, "limit of 8"),
        Case("501 behaviours", f"<bml>{'<wait/>' * 501}</bml>", "limit of 500"),
        Case("56 blocks of 500", f"<a>{('<bml>' + '<wait/>' * 500 + '</bml>') * 56}</a>", READS, 5),
        Case("a speech's length", f"<bml><speech>{'a' * 401}</speech></bml>", "from 1 to 400"),
        Case("a long sync point", f'<bml><wait start="a:{"1" * 190_000} x"/></bml>', "start is"),
    ],
    ("rules.txt", lambda path: rules_text(str(path))): [
        Case("1 MB", MB + 1, "limit of 1 MB"),
        Case("201", TERM + RULE * 201, "limit of 200"),
        Case("200 in 1 MB", f"1{' ' * 490}a\n" * 2000 + TERM + RULE * 200, READS),
        Case("a line's length", "a" * 501, "limit of 500"),
        Case("9 terms", TERM + RULE.replace("focused", each(9, "focused", " AND ")), "limit of 8"),
    ],
    ("clip.bvh", read_bvh): [
        Case("200 MB", 200 * MB + 1, "limit of 200 MB"),
        Case("1,001 bones", bvh(1001, 2, 0.1), "limit of 1000 bones"),
        Case("1,000 bones", bvh(1000, 300, 0.1), READS),
        Case("601 s", bvh(2, 602, 1), "limit of 600 s"),
        Case("600 s of 60 bones", lambda _: bvh(60, 18_000, 0.0333), READS, 10),
        Case("bones times frames", bvh(1000, 5001, 0.1, rows=0), "5000000 bones x frames"),
        Case("the frame time", bvh(2, 2, 0.00009), "limit of 0.0001 s"),
    ],
    ("clip.npz", Take.load): [Case("40 MB unpacked", zipped(40 * MB + 1), "damaged")],
    ("talk.wav", lambda path: sum(map(len, read_sound(path, 16_000)))): [
        Case("over 4 hours", wav(14_401), "limit of 4 hours"),
        Case("4 hours", wav(14_400), READS, 30),
        Case("7,999 Hz", wav(1, 7999), "8000 to 384000"),
        Case("384,001 Hz", wav(1, 384_001), "8000 to 384000"),
        Case("384,000 Hz", wav(10, 384_000), READS),
    ],
    ("line.wav", lambda path: measure([Wanted("a", "male", 1.0, path)])): [
        Case("61 s", wav(61), "limit of 60 s"),
        Case("60 s", wav(60), READS, 5),
    ],
    ("slides.pdf", lambda path: open_deck(str(path))): [
        Case("200 MB", lambda path: sparse(path, 200 * MB + 1, b"%PDF-"), "limit of 200 MB"),
        Case("201 pages", pdf(201), "from 1 to 200"),
        Case("200 pages", pdf(200), READS, 30),
    ],
    ("slides", lambda path: open_deck(str(path))): [
        Case("201 pictures", files(201, ".png", 1), "limit is 200"),
        Case("1,000 MB", files(6, ".png", 167 * MB), "limit of 1000 MB"),
    ],
    ("slide.png", lambda path: open_deck(str(path))): [
        Case("too many pixels", picture(8001, 8000), "limit of 64 million"),
        Case("64 million pixels", picture(8000, 8000), READS, 10, 1200),
    ],
    ("order", lambda path: Unframer(MAX_ORDER_BYTES).add(int(path.read_text()).to_bytes(4) + bytes(16_384))): [
        Case("over 16 kB", "16385", "oversized"),
        Case("16 kB", "16384", READS),
    ],
    ("clip.glb", imported): [Case("1 GB", 1000 * MB + 1, "limit of 1000 MB", **WITH_BLENDER)],
    ("clips", imported): [Case("10,001 files", files(10_001, ".bvh", 0), "limit of 10000", **WITH_BLENDER)],
    ("vertices", large_character): [Case("500,001", "500001", "at most 500000 vertices", **WITH_BLENDER)],
}


def fill(path, content):
    content = content(path) if callable(content) else content
    if isinstance(content, int):
        sparse(path, content)
    elif isinstance(content, str):
        path.write_text(content, encoding="utf-8")


def read_capped(case, read, path):
    os.environ["AFFECT_STAGE_CACHE"] = str(path.with_name("cache"))
    taken = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (taken + case.megabytes * MB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (case.seconds,) * 2)
    try:
        read(path)
    except (affect_stage.InputError, MalformedError) as error:
        assert case.refusal and re.search(case.refusal, str(error)), error
        assert not path.suffix or str(path) in str(error), error
    else:
        assert case.refusal is READS, "it was read"


def in_child(work, *arguments):
    """Whether it ended well, and what it used. A file is made in one too, which keeps this process small."""
    if not (child := os.fork()):
        try:
            work(*arguments)
        except BaseException:
            traceback.print_exc(limit=-3)
            os._exit(1)
        os._exit(0)
    _, status, usage = os.wait4(child, 0)
    return status == 0, usage


def main(*words):
    failed = []
    for (file, read), cases in CASES.items():
        for case in cases:
            if words and not any(word in f"{file}: {case.name}" for word in words):
                continue
            with tempfile.TemporaryDirectory() as folder:
                assert in_child(fill, Path(folder, file), case.content)[0]
                is_well, usage = in_child(read_capped, case, read, Path(folder, file))
            outcome = "FAILED" if not is_well else "refused" if case.refusal else "read"
            used = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss / 1024:5.0f} MB"
            print(f"{outcome:8}{used}  {file}: {case.name}", flush=True)
            failed += [f"{file}: {case.name}"] * (not is_well)
    assert not failed, failed


main(*sys.argv[1:])
