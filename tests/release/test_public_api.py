"""A program that was written against a release works in every later one."""

import runpy
from pathlib import Path

import pytest

import affect_stage
from affect_stage.cli.parser import build_parser, commands_of

tool = runpy.run_path(str(Path(__file__).parents[2] / "tools/public_api.py"))


@pytest.fixture
def offered(chosen):
    return tool["offered"]()


def test_nothing_that_was_promised_has_gone_or_changed(offered):
    assert sorted(tool["promised"]() - offered) == [], "Programs rely on these. Keep them beside what is new."


def test_all_that_is_offered_is_listed(offered):
    assert sorted(offered - tool["promised"]()) == [], "If they are here to stay, run `python tools/public_api.py`."


@pytest.mark.parametrize(
    ("later", "is_kept"),
    [
        (lambda a, b=1, d=3, *, e=4, c=2: None, True),
        (lambda a, d=3, b=1, *, c=2: None, False),
        (lambda a, b=1, *, c=2, d: None, False),
        (lambda a, *, b=1, c=2: None, False),
        (lambda a, b=5, *, c=2: None, False),
        (lambda z, b=1, *, c=2: None, False),
        (lambda a, b=1: None, False),
    ],
)
def test_the_list_tells_a_new_argument_from_a_change(later, is_kept):
    before, after = (set(tool["of_function"]("f", one)) for one in (lambda a, b=1, *, c=2: None, later))
    assert (before <= after) == is_kept


@pytest.mark.parametrize("required", [False, True])
def test_the_list_tells_a_new_flag_from_a_change(required):
    parser = commands_of(build_parser())["run"]
    before = set(tool["of_command"]("run", parser))
    parser.add_argument("--new", required=required)
    assert (before < set(tool["of_command"]("run", parser))) != required


def test_the_package_gives_the_public_names_and_no_others():
    names = {}
    exec("from affect_stage import *", names)
    assert set(names) - {"__builtins__"} == set(affect_stage.__all__) <= set(dir(affect_stage))
    assert names["run"] is affect_stage.run and not hasattr(affect_stage, "runs")
