"""What an experimenter and an instructor do: designing, conducting and reviewing."""

import threading
import time
from pathlib import Path

import bpy
import lab
from lab import closed, frames, head, near, panel, press, rows, state, until, wait


def lsl():
    """The bundled liblsl sends a made-up pulse, which is found, ticked and recorded, and sends the avatar back."""
    yield from lab.show_only("AFFECT_STAGE_PT_lsl")
    pylsl = lab.module(".sensors.lsl.library").load_pylsl(network=False)
    pulse, _unticked = (
        pylsl.StreamOutlet(pylsl.StreamInfo(name, "", 1, 0, "float32", name)) for name in ("Pulse", "EDA")
    )

    def beat():
        while True:
            pulse.push_sample([124.0])
            time.sleep(0.5)

    threading.Thread(target=beat, daemon=True).start()
    bpy.context.window_manager.affect_stage_lsl.is_on = True
    panel().scene_name, panel().territory.signal, panel().territory.duration_s = "territory", "pulse", 600
    yield from until(lambda: state().lsl.found == ["EDA", "Pulse"], "both streams")
    for name in ("Pulse", "Breath"):
        press("record_stream", stream=name)
    yield from until(lambda: state().lsl.streams["Breath"].fault and pulse.have_consumers(), "the missing stream")
    folder = yield from lab.start("DESKTOP")
    yield from until(lambda: state().live.core.measures()["back_offs"], "the pulse to reach the scene")
    yield from frames(3)
    lab.picture("lsl")
    press("stop")
    assert closed(folder)["back_offs"] == 1 and rows(folder, "lsl_pulse.csv")[0]["channel_1"] == "124.0"


def designing():
    """A study is designed in the panel from nothing, tried on simulated participants, exported and reported."""
    yield from lab.show_only("AFFECT_STAGE_PT_design")
    values, shown = lab.window().scene.affect_stage_study, bpy.context.window_manager.affect_stage_design
    press("design_new", source="NOTHING", filepath=str(Path("distance.toml").resolve()))
    press("design_add_step", kind="consent")
    shown.step_paragraph_1 = "You will meet a stranger. You may stop at any time."
    press("design_add_step", kind="block")
    for condition, metres in (("near", 2), ("far", 6)):
        if condition == "far":
            press("design_duplicate", part="trial")
        else:
            for setting in ("start_distance_m", "duration_s"):
                press("design_add_setting", part="trial", setting=setting)
        shown.trial_condition, shown.trial_in_proxemics.start_distance_m = condition, metres
        shown.trial_in_proxemics.duration_s = 3
    shown.step_order = "latin_square"
    press("design_ask", filepath="sam")
    yield from wait(2)
    lab.picture("designing")
    yield from lab.show_only("AFFECT_STAGE_PT_study_data")
    values.folder, values.simulated = "designed", 4
    for button in ("dry_run", "export_study", "report_study"):
        press(button)
        yield from until(lambda: state().study_job is None, button, 300)
        assert not state().is_error, state().message
        values.folder = "designed_dry_run"
    lab.picture("designing-exported")
    table = rows(Path("designed_dry_run/export"), "trials.csv")
    assert [row["condition"] for row in table] == ["near", "far", "far", "near"] * 2 and table[0]["sam_pleasure"]


def _asking():
    """An Asker that takes part in each frame of the run, and the list of its answers."""
    live, answers = state().live, []
    asker, frame = lab.module(".operators.asking").Asker(lab.window().scene.collection), live.frame

    def frame_and_ask():
        frame()
        if live.last_sample and (answer := asker.frame(live.display, live.last_sample, 0.1)) is not None:
            answers.append(answer)

    live.frame = frame_and_ask
    return asker, answers


def pages():
    """The SAM is answered by either controller, and then on the desktop by mouse and by key."""
    yield from lab.open_sidebar()
    before, headset = lab.belongings(), lab.Headset()
    sam = lab.module(".study.questionnaires.loading").load_questionnaire("sam", Path()).pages()
    panel().proxemics.duration_s = 600
    yield from lab.start("VR")
    asker, answers = _asking()
    asker.ask(sam[0])
    yield from until(lambda: asker.is_listening, "the page")
    yield from headset.aim_at(asker.place_of(6))
    yield from frames(3)
    lab.picture("pages-pointing")
    headset.squeeze(1.0)
    yield from until(lambda: answers, "an answer")
    asker.ask(sam[1]._replace(text="ما مدى شعورك بالهدوء أو الإثارة؟", ends=("هادئ", "متحمس")))
    yield from until(lambda: asker.is_listening, "the next page")
    yield from frames(2)
    assert answers == [6], "a held trigger has answered"
    headset.squeeze(0.0)
    yield from headset.aim_at(asker.place_of(1), "left")
    yield from headset.pull_trigger("left")
    lab.picture("pages-both-hands")
    assert answers == [6, 1], answers
    asker.remove()
    press("stop")

    yield from lab.start("DESKTOP")
    asker, answers = _asking()
    asker.ask(sam[2])
    yield from until(lambda: asker.is_listening, "the page")
    yield from wait(2)
    lab.mouse_to(asker.place_of(8))
    yield from frames(4)
    lab.picture("pages-mouse")
    for count, action in enumerate((("click", 1), ("key", "3"), ("key", "BackSpace")), 1):
        lab.xdotool(*action)
        yield from until(lambda count=count: len(answers) == count, action)
    assert answers == [8, 2, -1], answers
    asker.remove()
    press("stop")
    assert lab.belongings() == before


def study():
    """The shipped territory study for one participant, who answers with the controller and keeps the headset on."""
    yield from lab.open_sidebar("Affect Study")
    before, headset, values = lab.belongings(), lab.Headset(), lab.window().scene.affect_stage_study
    values.protocol, values.folder, panel().participant, panel().display = "territory", "study", "P01", "VR"
    yield from wait(1)
    lab.picture("study-before")
    press("start_study")
    running = state().study
    journal, asker = running.sitting.participant.journal, running.asker

    def answer(choice, picture=""):
        yield from until(lambda: not state().live and asker.is_listening and asker.place_of(choice), "a page")
        page = running.sitting.page
        yield from headset.aim_at(asker.place_of(choice))
        if picture:
            lab.picture(picture)
        headset.squeeze(1.0)
        yield from until(lambda: state().live or running.sitting.page != page, "the answer")
        headset.squeeze(0.0)
        yield from until(lambda: not running.last_sample or not running.last_sample.right_trigger, "the trigger")

    yield from answer(0, "study-consent")
    yield from answer(0)
    for trial, ratings in enumerate(((2, 6, 3), (7, 2, 6), (0, 8, 1)), 1):
        headset.stand(0.3 * trial, 0.2, 15.0 * trial)  # Wherever they stand, a trial begins at its start.
        yield from wait(4)
        yield from answer(0)
        yield from until(lambda: state().live and state().live.run, "the trial")
        yield from until(lambda: state().live.core.world.time_s > 12, "the approach")
        assert near(head().position, 0, 0, 1.62) and abs(head().angles[0]) < 1, head()
        lab.picture(f"study-trial-{trial}")
        yield from until(lambda: not state().live, "the trial's end")
        for item, rating in enumerate(ratings):
            yield from answer(rating, "study-sam" if (trial, item) == (1, 1) else "")
    yield from wait(3)
    lab.picture("study-end")
    press("stop")
    given = [list(attempt.answers.values()) for attempt in journal.attempts if attempt.answers]
    assert given == [[3, 7, 4], [8, 3, 7], [1, 9, 2]] and running.sitting.participant.status == "complete", given
    assert [closed(folder)["ended_by"] for folder in sorted(Path("study/sub-P01").glob("trial-*"))] == ["time"] * 3
    assert lab.belongings() == before


def review():
    """Real keys tag a run and its review, the space bar plays it, the mouse takes the view, and all is given back."""
    yield from lab.open_sidebar("Affect Review")
    before, shown = lab.belongings(), bpy.context.window_manager.affect_stage_review
    panel().proxemics.start_distance_m, panel().tag_label_4 = 2.5, "Too close"
    folder = yield from lab.start("DESKTOP")

    def labels():
        return [tag["label"] for tag in lab.module().list_tags(folder)]

    yield from until(lambda: state().live.core.world.time_s > 2, "two seconds")
    lab.xdotool("mousemove", 500, 500, "key", "4")
    yield from until(lambda: labels() == ["Too close"], "a tag by key")
    shown.comment = "She has only just seen you. Wait for the greeting before you go any nearer."
    yield from until(lambda: state().live.core.world.time_s > 8, "eight seconds")
    lab.picture("review-running")
    press("stop")
    closed(folder)

    yield from wait(1)
    lab.picture("review-closed")
    press("review")
    viewer = state().review
    lab.xdotool("mousemove", 510, 500, "key", "space")
    yield from until(lambda: viewer.is_playing and viewer.moment.time_s > 1, "the run to play")
    lab.xdotool("key", "space")
    yield from until(lambda: not viewer.is_playing, "the pause")
    shown.position = 90
    lab.xdotool("mousemove", 700, 850)  # The timeline.
    yield from wait(1)
    lab.xdotool("key", "1")
    yield from until(lambda: labels() == ["Too close", "Good"], "a tag in the review")
    shown.row, shown.camera = 0, "observer"
    assert any(caption.is_tag for caption in viewer.captions) and len(lab.window().scene.timeline_markers) == 2
    yield from wait(2)
    lab.picture("review-observer")
    lab.xdotool("mousemove", 500, 400)
    yield from wait(1)
    lab.xdotool("click", "--repeat", 2, 5)
    yield from until(lambda: viewer.camera == "free", "the wheel to take the view")
    press("play_review")
    yield from wait(1)
    press("close_review")
    assert lab.belongings() == before and not lab.window().screen.is_animation_playing

    panel().scene_name, panel().presentation.talk_s = "presentation", 30
    press("simulate")
    with lab.in_view():
        bpy.ops.ed.undo_push(message="Before the review")
    press("review", time_s=20, camera="observer")
    press("tag", key=2)
    yield from wait(3)
    lab.picture("review-talk")
    panel().camera, shown.before, shown.after = "both", 0, 0.1
    press("cut_video")
    yield from until(lambda: state().video is None, "the cut")
    assert (state().review.folder / "tag-1.mp4").is_file(), state().message
    press("play_review")
    with lab.in_view():
        bpy.ops.ed.undo_push(message="In the review")
    yield from wait(1)
    with bpy.context.temp_override(window=lab.window()):
        bpy.ops.ed.undo()
    yield from wait(1)
    assert state().review is None and lab.belongings() == before and not lab.window().screen.is_animation_playing
    assert lab.module().replay(folder) == []
    press("review")  # Blender must also quit with one playing.
    press("play_review")
    yield from wait(1)
