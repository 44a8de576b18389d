import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from affect_stage import InputError
from affect_stage.base.observation import Head, Observation
from affect_stage.base.postures import POSTURES
from affect_stage.base.voice import Voice
from affect_stage.sensors.trace import Trace, trace_header, trace_line

CLEAN = "time_s,x,y,z\n0,0.5,-3,1.6\n0.1,0.5,-2.5,1.6\n"
SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "Windows-1252 title": ("Müller, Versuch 3\n\n" + CLEAN).encode("cp1252"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "letter case and units": CLEAN.replace("time_s,x,y,z", "Time (s), X, Y, Z"),
    "blank rows": CLEAN.replace("\n", "\r\n,,,\r\n\r\n"),
    "comments": CLEAN + "#Note: it ends here\n",
    "full-width digits": CLEAN.replace("0.5", "\uff10\uff0e\uff15"),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "typographic minus": CLEAN.replace("-", "\u2212"),
    "a clock that starts late": CLEAN.replace("\n0", "\n1700000000"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_as_a_clean_one(content, write):
    heads = [observation.head.position for observation in Trace(write(content))]
    assert heads == [approx((0.5, -3 + tick / 18, 1.6), abs=1e-5) for tick in range(10)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time_s,x,z\n0,1,2\n", "line 1: no column y"),
        ("time_s,x,y,z,left_x\n0,1,2,1,1\n", "line 1: no column left_y, left_z"),
        ("time_s,x,y,z,x\n0,1,2,1,1\n", "line 1: the column x is there twice"),
        (CLEAN + "0.05,0,1,1\n", "line 4: time_s runs backwards"),
        (CLEAN + "\n1,near,1,1\n", "line 5: x is 'near'. Write a number"),
        (CLEAN + "#DIV/0!,1,1,1\n", "line 4: time_s is '#DIV/0!'"),
        (CLEAN + ",1,1,1\n", "line 4: time_s has no value"),
        (CLEAN + "1,0,5,1,5,1,6\n", "line 4: 7 cells under 4 columns"),
        (CLEAN + "1,1e9,0,1\n", "line 4: x is 1e9. Write a number from"),
        (CLEAN + "1e9,1,0,1\n", "line 4: the trace is longer than the limit"),
        (CLEAN + "1" * 100_001, "line 4: longer than the limit"),
        ("time_s,x,y,z\n", "line 1: no rows"),
        ("", "line 1: the file is empty"),
    ],
    ids=range(13),
)
def test_a_bad_trace_is_refused_by_file_and_line(content, message, write):
    with pytest.raises(InputError, match=f"input.csv, {message}"):
        Trace(write(content))


@pytest.mark.parametrize("cells", [",,", "NaN,NaN,NaN", "1,nan,1", "0,0,0"])
def test_no_value_is_lost_tracking_and_nothing_is_made_up_beside_it(cells, write):
    trace = Trace(write(f"time_s,x,y,z\n0,0,-3,1.6\n0.1,{cells}\n0.2,0,-2,1.6\n"))
    assert [bool(observation.head) for observation in trace] == [True, *[False] * 17, True]


def test_a_gap_is_lost_tracking_but_a_slow_trace_is_not(write):
    def lost(times):
        rows = "".join(f"{time_s},0,-3,1.6\n" for time_s in times)
        return sum(not observation.head for observation in Trace(write("time_s,x,y,z\n" + rows)))

    assert lost([0, 0.1, 0.2, 2.2, 2.3]) == 179
    assert lost([0, 2, 4, 6]) == 0


def test_yaw_turns_the_short_way_and_a_pull_between_ticks_counts(write):
    rows = "0,0,-3,1,170,0\n0.003,0,-3,1,170,1\n0.006,0,-3,1,170,0\n0.1,0,-3,1,-170,0\n"
    ticks = list(Trace(write("time_s,x,y,z,yaw_deg,right_trigger\n" + rows)))
    assert min(abs(tick.head.angles[0]) for tick in ticks) == 170
    assert [tick.right_trigger for tick in ticks[:3]] == [0, 1, 0]


PLACE = st.tuples(st.floats(-20, 20), st.floats(-20, 20), st.floats(0.1, 2))
ANGLES = st.none() | st.tuples(*[st.floats(-180, 180)] * 3)
HEAD, HAND, PULL = st.none() | st.builds(Head, PLACE, ANGLES), st.none() | PLACE, st.floats(0, 1)


@given(
    st.lists(
        st.builds(
            Observation,
            HEAD,
            HAND,
            HAND,
            PULL,
            PULL,
            st.booleans(),
            st.just(()),
            stop=st.booleans(),
            grips=st.tuples(HAND, HAND),
            trackers=st.tuples(HAND, HAND, HAND),
            body=st.none(),
            from_body=st.tuples(*[st.booleans()] * 3),
            unmapped=st.tuples(PULL, PULL),
            posture=st.sampled_from(("", *POSTURES)),
            voice=st.none() | st.builds(Voice, st.floats(0, 99), *[st.none() | PULL] * 4),
            signals=st.dictionaries(st.sampled_from(("pulse", "skin")), st.floats()),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_what_is_recorded_reads_back_exactly(write, observations):
    recorded = [observation.rounded() for observation in observations]
    lines = [trace_line(tick / 90, observation, ("pulse", "skin")) for tick, observation in enumerate(recorded)]
    assert list(Trace(write(trace_header(("pulse", "skin")) + "".join(lines)))) == recorded


@given(st.integers(0, len(CLEAN)), st.binary(max_size=8) | st.text(',;"\n\r\0-.e9 ', max_size=8).map(str.encode))
def test_damage_is_read_or_refused_in_one_line(write, at, damage):
    try:
        trace = Trace(write(CLEAN[:at].encode() + damage + CLEAN[at:].encode()))
    except InputError as error:
        assert "input.csv" in str(error) and "\n" not in str(error)
    else:
        assert trace.samples[0, 0] == 0


def test_postures_alone_are_a_trace_and_an_unknown_one_is_named(write):
    ticks = list(Trace(write("Time (s);Posture\n0;Arms crossed\n0,1;\n0,2;NONE\n")))
    assert [tick.posture for tick in ticks[::9]] == ["arms_crossed", "", "none"]
    with pytest.raises(InputError, match=r"line 2: unknown posture 'arms_folded'.*arms_crossed"):
        Trace(write("time_s,posture\n0,arms_folded\n"))
