import json
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import affect_stage
from affect_stage.study.protocols.plan import latin_row, latin_rows, plan_for
from affect_stage.study.protocols.reading import SHIPPED, parse_protocol, read_protocol

DESIGN = """
block_order = "latin_square"
[groups.near]
settings = { start_distance_m = 3 }
[groups.far]

[[step]]
kind = "instructions"
text = "Only for some"
groups = ["far"]

[[step]]
kind = "block"
practice = true
scene = "proxemics"
[[step.trial]]

[[step]]
kind = "block"
name = "alone"
scene = "territory"
order = "latin_square"
settings = { duration_s = 9, start_distance_m = 6 }
after_each = "sam"
[[step.trial]]
condition = "a"
[[step.trial]]
condition = "b"
settings = { duration_s = 5 }
seed = 7

[[step]]
kind = "break"
seconds = 30

[[step]]
kind = "block"
name = "visits"
order = "shuffled"
repeats = 2
[[step.trial]]
scene = "proxemics"
condition = "c"
[[step.trial]]
scene = "proxemics"
condition = "d"
"""


@given(st.integers(1, 12))
def test_a_latin_square_balances_places_and_neighbours(size):
    rows = [latin_row(size, row) for row in range(latin_rows(size))]
    assert all(sorted(row) == list(range(size)) for row in rows)
    assert set(Counter(placed for row in rows for placed in enumerate(row)).values()) == {len(rows) // size}
    followers = Counter(pair for row in rows for pair in pairwise(row))
    assert len(followers) == size * (size - 1) and len(set(followers.values())) <= 1


def test_groups_and_orders_are_crossed(write):
    plan = affect_stage.plan_study(write(DESIGN, "mine.toml"))
    orders = [
        (one["group"], "".join(one["order"][1:]).translate({ord("c"): "x", ord("d"): "x"}))
        for one in plan["participants"]
    ]
    assert plan["balanced_at"] == 8
    assert sorted(orders) == [
        (group, order) for group in ("far", "near") for order in ("abxxxx", "baxxxx", "xxxxab", "xxxxba")
    ]
    assert all(one["trials"][0]["practice"] and Counter(one["order"])["c"] == 2 for one in plan["participants"])
    assert affect_stage.plan_study(write(DESIGN, "mine.toml"), 20)["participants"][:8] == plan["participants"]


def test_settings_come_from_block_trial_and_group_in_turn(write):
    protocol = read_protocol(write(DESIGN, "mine.toml"))
    plans = {plan.group: plan for plan in (plan_for(protocol, number) for number in (1, 2))}
    near, far = ({step.name: step for step in plans[group].trials} for group in ("near", "far"))
    assert near["b"].settings == {"duration_s": 5, "start_distance_m": 3}
    assert far["a"].settings == {"duration_s": 9, "start_distance_m": 6}
    assert near["b"].seed == far["b"].seed == 7 and near["a"].seed != far["a"].seed
    assert [plans[group].steps[0].kind for group in ("near", "far")] == ["trial", "instructions"]
    assert [step.trial for step in plans["far"].steps if step.kind == "questionnaire"] == [2, 3]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('order = "shuffled"', 'order = "shufled"', "step 5: unknown order 'shufled'. Did you mean 'shuffled'"),
        ("repeats = 2", "repeat = 2", "step 5: unknown key 'repeat'. Did you mean 'repeats'"),
        ("repeats = 2", "repeats = 2.5", "step 5, key 'repeats': 2.5 is not whole"),
        ("[groups.far]", "[groups.Near]", "key 'groups': two have the same name"),
        ("repeats = 2", "repeats = 900", "limit of 1000 trials"),
        ("duration_s = 5", "duraton_s = 5", "step 3, trial 2, settings.*unknown setting 'duraton_s'"),
        (
            "start_distance_m = 3",
            "start_distance_m = 1",
            "step 3, trial 1, settings with those of group 'near' for territory: start_distance_m is '1'",
        ),
        ("duration_s = 5", 'set_file = "gone.blend"', r"trial 2.*gone\.blend"),
        ('scene = "territory"', 'scene = "teritory"', "step 3: unknown scene 'teritory'"),
        ('scene = "territory"', "", "step 3, trial 1, key 'scene': missing"),
        ('"sam"', '"sma"', "step 3, key 'after_each': unknown questionnaire"),
        ('["far"]', '["farr"]', "step 1: unknown group 'farr'"),
        ('text = "Only for some"', "", "step 1, key 'text': missing"),
        ('name = "visits"', 'name = "alone"', "step 5, key 'name': 'alone' is used above"),
        ('condition = "a"', 'condition = "../a"', "step 3, trial 1, key 'condition'"),
        ("practice = true", 'practice = "yes"', "step 2, key 'practice': must be true or false"),
        ("seconds = 30", "seconds = 30,5", r"line 34: not TOML.*decimal point"),
        ('kind = "break"', "kind = \u201cbreak\u201d", "line 33: not TOML.*straight quotes"),
        ('kind = "break"', "kind = break", "line 33: not TOML.*in quotes"),
        ("block_order", "format = 2\nblock_order", "Update Affect Stage"),
        ("seconds = 30", "seconds = " + "[" * 5000, "nested too deeply|not TOML"),
    ],
    ids=range(21),
)
def test_a_mistake_is_named_by_its_key_before_anything_is_written(write, tmp_path, right, wrong, message):
    with pytest.raises(affect_stage.InputError, match=rf"mine\.toml.*({message})"):
        affect_stage.simulate_study(write(DESIGN.replace(right, wrong), "mine.toml"), tmp_path / "out", 1)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_protocol_reads_however_it_was_saved(write, encoding):
    text = DESIGN.replace("Only", "D\u00e9j\u00e0")
    typed = text.replace("kind", "Kind").replace("latin_square", "Latin square").replace("\n", "\r\n")
    assert "\u00a0" in read_protocol(write(text.replace(" some", "\u00a0?"), "c.toml")).parts[0].text
    assert read_protocol(write(typed.encode(encoding), "a.toml")).parts == read_protocol(write(text, "b.toml")).parts


VALUES = st.sampled_from(["1", "-1", "nan", "true", '""', '"x"', "[]", "[1]", "{}", "{a = []}", "[{}]", "1979-05-27"])


@given(st.data())
def test_any_value_in_any_key_is_read_or_refused(tmp_path, data):
    lines = DESIGN.splitlines()
    number = data.draw(st.sampled_from([number for number, line in enumerate(lines) if " = " in line]))
    lines[number] = f"{lines[number].split(' = ')[0]} = {data.draw(VALUES)}"
    try:
        protocol = parse_protocol("\n".join(lines), tmp_path / "mine.toml")
    except affect_stage.InputError as error:
        assert "mine.toml" in str(error)
    else:
        assert len(plan_for(protocol, 1).trials) >= 5


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_protocol_is_copied_and_planned(command, name):
    assert command("study", "new", "mine.toml", "--like", name).returncode == 0
    plan = json.loads(command("study", "plan", "mine.toml", "--participants", 25, "--json").stdout)
    assert len(plan["participants"]) == 25 and plan["participants"][0]["trials"][0]["scene"] == name
