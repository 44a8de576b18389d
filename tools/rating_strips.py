"""Picture strips for a blind rating of the built-in motion, and the score of a rater's answers.

    python tools/rating_strips.py OUT --seed 1            writes OUT/faces, OUT/hidden and OUT/key
    python tools/rating_strips.py OUT --score faces.csv --set faces

Run it with a Python that has Affect Stage and `bpy`. Give a rater one folder of sheets, and never the key.
"""

import argparse
import csv
import os
import random
import sys
from pathlib import Path
from typing import NamedTuple

from affect_stage.base.errors import InputError
from affect_stage.behaviour.actor import Actor
from affect_stage.behaviour.face import expression
from affect_stage.cast.roster import ROSTER
from affect_stage.clips.builtin import builtin_index
from affect_stage.emotion_model.emotions import load_emotion_table
from affect_stage.emotion_model.mood import AXES, OCTANTS, Mood

CONTEXTS = ("idle", "sit", "walk", "talk")
SETS = ("faces", "hidden")
STRIPS, STRIPS_A_SHEET, FRAMES = 48, 3, 4
SPACING_S, TICK_S = 0.4, 1 / 30
STRENGTH = 0.4
TURNED_DEG = {"idle": 20.0, "talk": 20.0, "sit": 30.0, "walk": 40.0}
VIEWER_M = 3.0


class Strip(NamedTuple):
    member: str
    context: str
    signs: tuple[bool, bool, bool]


def plan(chance):
    """Each octant is shown six times, in every context, and the contexts and the cast come up equally often."""
    members = chance.sample(list(ROSTER), len(ROSTER))
    octants, contexts = chance.sample(list(OCTANTS), len(OCTANTS)), chance.sample(CONTEXTS, len(CONTEXTS))
    repeats = STRIPS // len(octants)
    strips = [
        Strip(members[(row + turn) % len(members)], contexts[(row * repeats + turn) % len(contexts)], signs)
        for row, signs in enumerate(octants)
        for turn in range(repeats)
    ]
    return chance.sample(strips, len(strips))


def intents(strip, chance):
    """What a run would show, at even moments, of a character in this mood who attends to the viewer."""
    mood = Mood(*(STRENGTH if sign else -STRENGTH for sign in strip.signs))
    member, yaw = ROSTER[strip.member], TURNED_DEG[strip.context]
    actor = Actor("", member, (0.0, 0.0, yaw), mood, builtin_index(), chance)
    actor.interrupt(strip.context)
    actor.face.goal = expression(mood, (), load_emotion_table(""))
    eye_level = member.eye_height_m
    first, apart = round(chance.uniform(4.0, 16.0) / TICK_S), round(SPACING_S / TICK_S)
    for tick in range(first + apart * (FRAMES - 1) + 1):
        actor.attend("viewer", (actor.x, actor.y + VIEWER_M, eye_level))
        intent = actor.step(TICK_S, [])
        if tick >= first and (tick - first) % apart == 0:
            yield intent


def write_sets(out, seed):
    import bpy

    from affect_stage.stage.figure_sheet import FigureSheet

    bpy.ops.wm.read_factory_settings(use_empty=True)
    sheet = FigureSheet(FRAMES, STRIPS_A_SHEET, (1.5, 2.2), 1200)
    for name in SETS:
        chance = random.Random(f"{seed} {name}")
        strips = list(enumerate(plan(chance), start=1))
        for folder in (name, "key"):
            (out / folder).mkdir(parents=True, exist_ok=True)
        with (out / "key" / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(("strip", *AXES, "octant", "context", "member"))
            for number, (member, context, signs) in strips:
                writer.writerow((number, *("+" if sign else "-" for sign in signs), OCTANTS[signs], context, member))
        for start in range(0, STRIPS, STRIPS_A_SHEET):
            for row, (number, strip) in enumerate(strips[start : start + STRIPS_A_SHEET]):
                sheet.heading(row, str(number))
                for column, intent in enumerate(intents(strip, chance)):
                    sheet.add(strip.member, intent, row, column, seated=strip.context == "sit", masked=name == "hidden")
            sheet.render(out / name / f"strips-{start + 1:02}-{start + STRIPS_A_SHEET:02}.jpg")


def read_signs(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.DictReader(file, skipinitialspace=True)
        if not {"strip", *AXES} <= set(reader.fieldnames or ()):
            raise InputError(f"{path}: begin with the line strip,{','.join(AXES)}.")
        signs = {}
        for row in reader:
            number, answer = (row["strip"] or "").strip(), tuple((row[axis] or "").strip() for axis in AXES)
            if not number.isdecimal() or int(number) in signs or not set(answer) <= {"+", "-"}:
                raise InputError(
                    f"{path}, line {reader.line_num}: give a new strip's number, and + or - for each axis."
                )
            signs[int(number)] = answer
    return signs


def score(key_path, answers_path):
    """The share right on each axis. A strip that was not answered counts as wrong."""
    key, answers = read_signs(key_path), read_signs(answers_path)
    for number in answers.keys() - key.keys():
        raise InputError(f"{answers_path}: there is no strip {number}. They run from 1 to {len(key)}.")
    return {
        axis: sum(answer[place] == key[number][place] for number, answer in answers.items()) / len(key)
        for place, axis in enumerate(AXES)
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--score", type=Path, metavar="ANSWERS.csv", help="strip,pleasure,arousal,dominance as + or -")
    parser.add_argument("--set", choices=SETS, help="the set that was rated, if the answers' file name does not say")
    options = parser.parse_args()
    try:
        if not options.score:
            write_sets(options.out, options.seed)
            return 0
        named = [options.set] if options.set else [name for name in SETS if name in options.score.name]
        if len(named) != 1:
            raise InputError(f"{options.score}: say which set was rated, with --set faces or --set hidden.")
        for axis, share in score(options.out / "key" / f"{named[0]}.csv", options.score).items():
            print(f"{axis}: {share:.0%}")
    except (InputError, OSError, UnicodeDecodeError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    os._exit(status)  # The bpy module can hang when Python exits.
