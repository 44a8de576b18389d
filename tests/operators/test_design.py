import os
import tomllib
from itertools import count, takewhile

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from affect_stage.base.errors import InputError
from affect_stage.session.setup import new_setup
from affect_stage.study.protocols.protocol import KINDS, ORDERS
from affect_stage.study.protocols.reading import SHIPPED, read_protocol

HAND_WRITTEN = """\
# About the study
Format = 1
groups = ["calm", "tense"]  # by lot

# About the welcome
[[step]]
kind = "instructions"
Title = 'Hello'  # short
text = '''
One line
[[step]]
# and no comment'''

# About the block
[[step]]
kind = "block"
scene = "territory"
groups = "tense"

# About near
[[step.trial]]
condition = "near"
seed = 7

[step.trial.settings]
stop_distance_m = 0.7  # piloted

# About far
[[step.trial]]
condition = "far"
settings.stop_distance_m = 2.0

[words]
next = "Weiter"

# The end
"""
INLINE = """\
[groups]
calm = { settings = { openness = 0.5 } }
tense.settings.openness = -0.5

[[step]]
kind = "block"
scene = "territory"
trial = [
    { condition = "near", settings = { stop_distance_m = 0.7 } },
    { condition = "far" },
]
"""


@pytest.fixture
def desk(chosen):
    from affect_stage.operators.design import desk

    return desk


@pytest.fixture
def shown(blender, chosen):
    return blender.context.window_manager.affect_stage_design


@pytest.fixture
def choose(blender, desk, write):
    numbers = count()

    def choose(text):
        blender.context.scene.affect_stage_study.protocol = str(path := write(text, f"study{next(numbers)}.toml"))
        desk.watch()
        return path

    return choose


def test_a_study_is_designed_from_nothing(buttons, shown, desk, tmp_path, write):
    buttons.design_new(source="NOTHING", filepath=str(tmp_path / "My study"))
    assert "has no step" in desk.DESK.review.fault
    buttons.design_add_step(kind="consent")
    desk.watch()
    assert desk.DESK.review.fault.startswith("Step 1, key 'text': missing") and desk.DESK.review.place == ("step", 0)
    for text in ("You may stop.", "Struck out.", 'Say "yes", 同意.'):
        shown.step_paragraph_3 = text
    shown.step_paragraph_1 = ""
    buttons.design_add_step(kind="block")
    shown.step_order, shown.trial_condition = "latin_square", "near"
    buttons.design_add_setting(part="trial", setting="start_distance_m")
    assert shown.trial_in_proxemics.start_distance_m == 8.5
    shown.trial_in_proxemics.start_distance_m = 2.3
    buttons.design_duplicate(part="trial")
    own = write('format = 1\nchoices = ["no", "yes"]\nitems = ["Were you at ease?"]', "ease.toml")
    for name in ("sam", str(own)):
        buttons.design_ask(filepath=name)
    for name in ("calm", "tense"):
        buttons.design_add(part="group")
        shown.group_name = name
    buttons.design_add_setting(part="group", setting="avatar")
    shown.group_in_proxemics.avatar = "older_man"
    desk.watch()
    protocol = read_protocol(tmp_path / "My study.toml")
    consent, block = protocol.parts
    assert (protocol.name, consent.text) == ("my_study", 'You may stop.\n\nSay "yes", 同意.')
    assert block.questionnaires == ("sam", "ease") and 'after_each = ["sam", "ease.toml"]' in protocol.text
    assert [trial.settings for trial in block.trials] == [{"start_distance_m": 2.3}] * 2
    assert protocol.groups == {"calm": {}, "tense": {"avatar": "older_man"}}
    orders = [[trial.name for trial in plan.trials] for plan in desk.DESK.review.plans]
    assert orders[:4] == [["near", "near_2"]] * 2 + [["near_2", "near"]] * 2 and desk.DESK.review.balanced_at == 4


def test_a_shipped_protocol_is_copied_and_never_written(buttons, shown, desk, tmp_path):
    before = SHIPPED["territory"].read_text("utf-8")
    desk.watch()
    shown.study_title = "Mine"
    assert "is shipped" in desk.DESK.message and shown.study_title == "Being approached"
    buttons.design_new(source="territory", filepath=str(path := tmp_path / "mine.toml"))
    shown.study_seed = 5
    for taken, message in ((path, "is there already"), (SHIPPED["territory"].with_name("a.toml"), "of your own")):
        with pytest.raises(RuntimeError, match=message):
            buttons.design_new(filepath=str(taken))
    assert path.read_text("utf-8") == before.replace('name = "territory"', 'name = "mine"').replace(
        "seed = 1", "seed = 5"
    )
    assert SHIPPED["territory"].read_text("utf-8") == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_edits_touch_nothing_else_and_comments_move_with_their_step(buttons, shown, choose, encoding):
    path = choose(HAND_WRITTEN.replace("\n", "\r\n").encode(encoding))
    shown.step_title, shown.step = "Welcome", 1
    shown.trial_in_territory.stop_distance_m, shown.step_repeats = 0.8, 2
    wanted = HAND_WRITTEN.replace("'Hello'", '"Welcome"').replace("0.7", "0.8")
    wanted = wanted.replace('groups = "tense"\n', 'groups = "tense"\nrepeats = 2\n')
    assert path.read_bytes() == wanted.replace("\n", "\r\n").encode()
    buttons.design_move(part="trial", by=1)
    buttons.design_move(part="step", by=-1)
    top, welcome, block, near, settings, far, *rest = wanted.split("\n\n")
    assert path.read_text("utf-8") == "\n\n".join([top, block, far, near, settings, welcome, *rest])
    assert (shown.step, shown.trial_condition) == (0, "near")


def test_steps_follow_their_groups(buttons, shown, desk, choose):
    path = choose(HAND_WRITTEN)
    shown.group = 1
    buttons.design_add_setting(part="group", setting="count")
    shown.group_name = "on edge"
    protocol = read_protocol(path)
    assert list(protocol.groups.items()) == [("calm", {}), ("on_edge", {"count": 1})] and "# by lot" in protocol.text
    assert protocol.parts[1].groups == ("on_edge",)
    shown.group_name = "calm"
    assert "has a group 'calm' already" in desk.DESK.message
    with pytest.raises(RuntimeError, match="step 2 is only for 'on_edge'"):
        buttons.design_remove(part="group")
    shown.step = 1
    buttons.design_toggle(key="groups", name="calm")
    buttons.design_remove(part="group")
    assert list(read_protocol(path).groups) == ["calm"] and read_protocol(path).parts[1].groups == ("calm",)


def test_a_trial_takes_the_stage_tab_s_values(buttons, shown, chosen, choose, tmp_path):
    from affect_stage.operators.panel_values import scene_settings

    path = choose(HAND_WRITTEN.replace('groups = "tense"', "settings = { duration_s = 9 }"))
    shown.step, chosen.scene_name = 1, "territory"
    chosen.territory.variant, chosen.territory.wait_s = "surrounded", 1.1
    buttons.design_take(part="trial")
    assert read_protocol(path).parts[1].trials[0].settings == {"variant": "surrounded", "wait_s": 1.1, "duration_s": 50}
    chosen.scene_name, chosen.proxemics.profile, chosen.proxemics.rings = "proxemics", "close_friend", True
    buttons.design_take(part="trial")
    trial = read_protocol(path).parts[1].trials[0]
    assert new_setup(trial.scene, trial.settings).settings == scene_settings(chosen) and trial.seed == 7


def test_a_text_editor_s_change_is_never_overwritten(buttons, shown, desk, choose):
    path = choose(HAND_WRITTEN)
    shown.study_title = "First"
    times = path.stat()
    path.write_text(theirs := path.read_text("utf-8").replace("First", "Other"))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    shown.step_paragraph_0 = "A long sentence"
    assert "another program has changed it" in desk.DESK.message and "You typed: A long sentence" in desk.DESK.message
    buttons.design_undo()
    assert (path.read_text("utf-8"), shown.study_title) == (theirs, "Other") and list(
        path.parent.glob("unfinished*")
    ) == []
    path.write_text(theirs.replace('"far"', "far"))
    desk.watch()
    assert desk.DESK.review.fault.startswith("Line 31: not TOML") and not shown.step_rows
    path.unlink()
    desk.watch()
    assert "cannot be read" in desk.DESK.review.fault
    path.write_text(theirs)
    desk.watch()
    assert not desk.DESK.review.fault and len(shown.step_rows) == 2


@pytest.mark.parametrize(
    ("obstacle", "message"),
    [("run", "locked"), ("study", "locked"), ("disk", "No space"), ("mode", "read-only"), ("format", "text editor")],
)
def test_an_edit_that_cannot_be_saved_is_told(buttons, shown, desk, state, choose, monkeypatch, obstacle, message):
    def full(_):
        raise OSError(28, "No space left on device")

    path = choose(text := HAND_WRITTEN.replace("Format = 1", "Format = 2") if obstacle == "format" else HAND_WRITTEN)
    path.chmod(0o444 if obstacle == "mode" else 0o644)
    with monkeypatch.context() as patch:
        if obstacle == "disk":
            patch.setattr(os, "fsync", full)
        elif message == "locked":
            patch.setattr(state, "live" if obstacle == "run" else "study", object())
        shown.study_title = "Lost"
        assert desk.DESK.is_error and message in desk.DESK.message and shown.study_title == ""
        with pytest.raises(RuntimeError, match=message):
            buttons.design_add_step(kind="break")
    assert path.read_text("utf-8") == text and list(path.parent.glob("unfinished*")) == []


def test_a_questionnaire_that_is_asked_again_gets_a_name_of_its_own(buttons, choose):
    path = choose(SHIPPED["territory"].read_text("utf-8"))
    buttons.design_add_step(kind="questionnaire")
    assert read_protocol(path).parts[1].name == "sam_2"
    buttons.design_ask(filepath="ssq")
    assert read_protocol(path).parts[1].name == "ssq"


def test_a_dragged_number_is_one_undo(buttons, shown, choose):
    path = choose(HAND_WRITTEN)
    for seed in range(1, 5):
        shown.study_seed = seed
    buttons.design_undo()
    assert path.read_text("utf-8") == HAND_WRITTEN
    buttons.design_undo(redo=True)
    assert read_protocol(path).seed == 4


_TEXTS = st.text(st.sampled_from("ab \"'\\#[]={}\n\té同🙂"), max_size=12) | st.sampled_from(['"""', "x\n[[step]]\n# y"])
_NAMES = st.text("abé1", min_size=1, max_size=3)
_PARTS = st.sampled_from(["step", "trial", "group"])
_MOVES = st.one_of(
    st.tuples(st.just("add_step"), st.sampled_from(KINDS)),
    st.tuples(st.sampled_from(["add", "remove", "duplicate", "up", "down", "take"]), _PARTS),
    st.tuples(_PARTS, st.integers(0, 2)),
    st.tuples(st.just("setting"), st.tuples(_PARTS, st.floats(-1, 1, width=32))),
    st.tuples(st.sampled_from(["study_title", "trial_title", "paragraph"]), _TEXTS),
    st.tuples(st.sampled_from(["trial_condition", "group_name"]), _NAMES),
    st.tuples(st.sampled_from(["step_order", "study_block_order"]), st.sampled_from(ORDERS)),
    st.tuples(st.sampled_from(["step_repeats", "study_seed"]), st.integers(1, 9)),
)


@settings(phases=[Phase.generate])  # Shrinking takes minutes.
@given(st.sampled_from([HAND_WRITTEN, INLINE, SHIPPED["territory"].read_text("utf-8")]), st.lists(_MOVES, min_size=8))
def test_what_is_saved_reads_back_as_what_is_shown(blender, shown, chosen, desk, choose, start, moves):
    from affect_stage.study.design.steps import kind_of

    def words(part):
        fields = (getattr(shown, f"{part}_paragraph_{place}") for place in count())
        return " ".join(takewhile(bool, fields)).split()

    path, chosen.scene_name = choose(start), "territory"
    buttons, shown.step = blender.ops.affect_stage, 9
    for move, value in moves:
        part = value[0] if move == "setting" else value if value in desk.LISTS else move.partition("_")[0]
        is_block = kind_of(desk.DESK.document, desk.DESK.address("step")) == "block"
        if part in desk.LISTS and move != "add" and not desk.DESK.count(part):
            continue
        if (part == "trial" or move.startswith("step_") or move in ("setting", "take")) and not is_block:
            continue
        if part == "group" and move in ("duplicate", "up", "down", "take", "remove"):
            continue
        if move == "add_step":
            buttons.design_add_step(kind=value)
            if value in ("consent", "instructions"):
                shown.step_paragraph_0 = "Read this."
        elif move in ("up", "down"):
            buttons.design_move(part=part, by=1 if move == "down" else -1)
        elif move in ("add", "remove", "duplicate", "take"):
            if (move != "remove" or desk.DESK.count(part) > 1) and (move, part) != ("add", "step"):
                getattr(buttons, f"design_{move}")(part=part)
        elif move == "setting":
            (values := getattr(shown, f"{part}_in_territory")).openness = value[1]
            assert values.openness == pytest.approx(value[1], abs=1e-5)
        elif move == "paragraph":
            if desk.DESK.count("trial"):
                shown.trial_paragraph_1 = value
        else:
            setattr(shown, move, value)
            if move not in (*desk.LISTS, "group_name"):
                assert getattr(shown, move) == (value.strip() if isinstance(value, str) else value)
        assert not desk.DESK.is_error or "already" in desk.DESK.message, desk.DESK.message
    desk.watch()
    try:
        protocol = read_protocol(path)
    except InputError as error:
        pytest.fail(f"{error}\n{path.read_text('utf-8')}")
    assert (protocol.seed, protocol.block_order) == (shown.study_seed, shown.study_block_order)
    assert protocol.title == (shown.study_title or protocol.name) and not desk.DESK.review.fault
    assert len(shown.group_rows) == len(protocol.groups)
    for group_place, (name, own) in enumerate(protocol.groups.items()):
        shown.group = group_place
        assert shown.group_name == name
        assert shown.group_in_territory.openness == pytest.approx(own.get("openness", 0.1), abs=1e-6)
    assert len(shown.step_rows) == len(protocol.parts)
    for step_place, part in enumerate(protocol.parts):
        shown.step = step_place
        assert (shown.step_title, shown.step_order, shown.step_repeats) == (part.title, part.order, part.repeats)
        assert words("step") == part.text.split()
        assert len(shown.trial_rows) == len(part.trials)
        for trial_place, trial in enumerate(part.trials):
            shown.trial = trial_place
            assert (shown.trial_condition, shown.trial_title) == (trial.condition, trial.title)
            assert words("trial") == trial.text.split()
            is_own = "openness" in desk.DESK.document.table((*desk.DESK.address("trial"), "settings"))
            values = shown.trial_in_territory if is_own else shown.step_in_territory
            assert values.openness == pytest.approx(trial.settings.get("openness", 0.1), abs=1e-6)
    assert tomllib.loads(path.read_text("utf-8")).get("words") == tomllib.loads(start).get("words")
    while desk.DESK.file.undos:
        buttons.design_undo()
    assert path.read_text("utf-8") == start
