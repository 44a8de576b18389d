import json
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import affect_stage
from affect_stage import AffectStageError, InputError, replay, report
from affect_stage.base.observation import Observation
from affect_stage.session.recorder import Recorder
from affect_stage.session.setup import new_setup


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_folder_keeps_to_its_format(visit):
    run = visit("demo", 2, seed=7, participant="P1")
    session = json.loads((run.folder / "session.json").read_bytes())
    assert [session[key] for key in ("format", "scene", "seed", "participant")] == [1, "proxemics", 7, "P1"]
    assert (session["status"], session["settings"]["duration_s"]) == ("complete", 2)
    avatars = run.rows("avatars.csv")
    assert ",".join(avatars[0]) == "time_s,avatar,x,y,yaw_deg,pleasure,arousal,dominance,octant,state,clip,looking_at"
    assert len(avatars) == 61 and len(run.rows("participant.csv")) == 181
    assert list(run.rows("events.csv")[0]) == ["time_s", "source", "event", "detail"]
    assert json.loads((run.folder / "summary.json").read_bytes()) == run.summary


@pytest.mark.parametrize(
    ("scene", "script"),
    [(scene["name"], script) for scene in affect_stage.list_scenes() for script in scene["scripts"]],
)
def test_every_script_replays_exactly(scene, script, visit):
    assert replay(visit(script, 15, seed=3, scene=scene).folder) == []


def test_the_recorded_input_is_a_trace_that_gives_the_same_run(visit, tmp_path):
    first = visit("attacker", 20)
    again = affect_stage.run("proxemics", tmp_path / "again", input=first.folder / "participant.csv")
    assert again == first.summary
    assert contents(tmp_path / "again")["avatars.csv"] == contents(first.folder)["avatars.csv"]


def test_the_seed_decides_what_is_left_to_chance(visit):
    one, same, other = (contents(visit("demo", 5, seed=seed).folder)["stage.jsonl"] for seed in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("avatars.csv", "watching", "talking"),
        ("events.csv", "public", "social"),
        ("participant.csv", "-8.4", "-2.4"),
        ("session.json", '"seed": 0', '"seed": 1'),
        ("summary.json", '"score": 0', '"score": 99'),
    ],
)
def test_a_changed_file_does_not_replay(name, old, new, visit):
    path = visit("demo", 2).folder / name
    path.write_text(path.read_text("utf-8").replace(old, new, 1))
    assert replay(path.parent)


def test_a_recording_replays_after_its_emotion_table_has_gone(visit, write):
    names = ["hope", "joy", "disliking", "distress", "reproach", "anger", "fear"]
    table = write("emotion,pleasure,arousal,dominance\n" + "".join(f"{name},-1,-1,-1\n" for name in names))
    run = visit("demo", 16, emotion_table=str(table))
    table.unlink()
    assert run.column("octant")[-1] == "bored" and replay(run.folder) == []


def test_a_recording_is_never_overwritten(visit):
    folder = visit("demo", 1).folder
    before = contents(folder)
    with pytest.raises(InputError, match="never overwritten"):
        affect_stage.run("proxemics", folder)
    assert contents(folder) == before


def test_a_killed_run_gives_a_report_and_replays(command, tmp_path):
    process = command("run", "proxemics", "--out", "killed", "--seconds", 80_000, wait=False)
    folder = tmp_path / "killed"
    try:
        while not (folder / "session.json").exists() or (folder / "avatars.csv").stat().st_size < 30_000:
            assert process.poll() is None
            time.sleep(0.02)
    finally:
        process.kill()
        process.wait()
    summary = report(folder)
    assert (summary["status"], summary["ended_by"]) == ("interrupted", None) and summary["seconds"] > 5
    assert "was interrupted" in (folder / "report.html").read_text(encoding="utf-8")
    assert replay(folder) == []


def fail_the_power(folder, chance, place):
    """Cuts each file at a `place` after its header, and names those that have lost something."""
    session, lost = folder / "session.json", set()
    session.write_text(session.read_text("utf-8").replace('"complete"', '"recording"'))
    for path in (*folder.glob("*.csv"), *folder.glob("*.jsonl")):
        whole = path.read_bytes()
        kept = place(whole.index(b"\n") + 1 if path.suffix == ".csv" else 0, len(whole))
        path.write_bytes(whole[:kept] + b"\0" * chance.choice((0, 512)))
        if kept < len(whole):
            lost.add(path.name)
    return lost


@settings(max_examples=15)
@given(st.randoms(use_true_random=True))
def test_files_cut_anywhere_by_a_power_failure_still_give_a_report(visit, chance):
    fail_the_power(folder := visit("demo", 2).folder, chance, chance.randint)
    assert report(folder)["status"] == "interrupted"
    assert replay(folder) == []


@settings(max_examples=30)
@given(st.sampled_from([scene["name"] for scene in affect_stage.list_scenes()]), st.randoms(use_true_random=True))
def test_every_scene_has_a_report_after_a_power_failure_that_empties_some_files(tmp_path_factory, scene, chance):
    affect_stage.run(scene, folder := tmp_path_factory.mktemp(scene), seconds=2)
    lost = fail_the_power(folder, chance, lambda first, last: chance.choice((first, chance.randint(first, last))))
    assert report(folder)["status"] == "interrupted"
    # Without its body or its commands, a trace does play out otherwise.
    assert replay(folder) == [] or lost & {"skeleton.csv", "commands.jsonl"}


def test_half_a_second_is_the_most_that_waits_in_memory(tmp_path):
    recorder = Recorder(tmp_path, new_setup("proxemics", {}), "", "test")
    for _ in range(46):
        recorder.tick(Observation())
    assert len((tmp_path / "participant.csv").read_text("utf-8").splitlines()) == 47
    recorder.abandon()


def test_a_full_disk_stops_the_run_and_keeps_what_was_written(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(AffectStageError, match="What was written is kept"):
            affect_stage.run("proxemics", tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert report(tmp_path)["seconds"] > 5


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("session.json", "{", "session.json: broken JSON"),
        ("session.json", "[" * 100_000, "nested too deeply"),
        ("session.json", "[]", "'format' is missing"),
        ("session.json", '{"format": 2}', "Update Affect Stage"),
        ("setup.json", "{}", "Restore the file"),
        ("commands.jsonl", '{"tick": 1, "command": "pin", "value": 3}\n', "commands.jsonl: not as it was saved"),
    ],
    ids=range(6),
)
def test_a_damaged_recording_gets_one_message(name, content, advice, visit):
    folder = visit("demo", 1).folder
    (folder / name).write_text(content)
    with pytest.raises(InputError, match=advice):
        replay(folder)
