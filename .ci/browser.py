"""browser.py WORK: works reports in Chromium with no network, and leaves screenshots in WORK. It needs Playwright."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

import affect_stage

MARKUP = '</aside><img src=x onerror="document.title=1"></script>'


def opened(context, folder):
    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))
    page.goto((folder / "report.html").as_uri())
    return page


def click_plot(page, time_s, chart=0):
    """Finds the place from the axis's own labels, as a reader would."""
    plot = page.locator("[data-clock]").nth(chart)
    plot.scroll_into_view_if_needed()
    label = plot.locator('text[text-anchor="middle"]').get_by_text(time_s, exact=True).bounding_box()
    page.mouse.click(x := label["x"] + label["width"] / 2, label["y"] - 70)
    return x


def cursors(page):
    return [box["x"] + box["width"] / 2 for box in (one.bounding_box() for one in page.locator(".cursor").all())]


def video_is_at(page, time_s):
    page.wait_for_function(
        "at => (video => !video.seeking && Math.abs(video.currentTime - at) < 0.05)(document.querySelector('video'))",
        arg=time_s,
    )


def with_a_video(context, folder):
    affect_stage.run("proxemics", folder, script="demo", seconds=5, settings={"start_distance_m": 3})
    affect_stage.add_tag(folder, 1.5, "Good", "You slowed down as she looked up.")
    affect_stage.add_tag(folder, 3.5, "Zoë <b>", MARKUP)
    affect_stage.video(folder, height=180)
    page = opened(context, folder)
    page.wait_for_function("document.querySelector('video').videoWidth > 0")
    tags, dot = page.locator(".tags button"), page.locator(".walker").first
    expect(tags.last).to_contain_text(MARKUP)
    assert page.locator("#player img").count() == 0

    start = dot.bounding_box()
    x = click_plot(page, "4", chart=1)
    video_is_at(page, 4)
    assert len(cursors(page)) == 2 and all(abs(cursor - x) < 3 for cursor in cursors(page)), (cursors(page), x)
    expect(tags.last).to_have_attribute("aria-current", "true")
    assert dot.bounding_box() != start
    page.screenshot(path=folder.with_suffix(".png"))
    tags.first.click()
    video_is_at(page, 1.5)
    page.locator(".flag").nth(1).click()
    video_is_at(page, 3.5)
    tags.first.focus()
    page.keyboard.press("Enter")
    video_is_at(page, 1.5)

    page.evaluate("document.querySelector('video').play()")
    page.wait_for_function("document.querySelector('video').ended")
    expect(page.locator("output")).to_have_text("0:05.0")
    assert cursors(page)[0] > x + 50 and page.evaluate("document.querySelector('video').webkitAudioDecodedByteCount")

    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.screenshot(path=folder.with_name("narrow.png"))


def sent_without_its_video(context, folder, elsewhere):
    elsewhere.mkdir()
    shutil.copy(folder / "report.html", elsewhere)
    page = opened(context, elsewhere)
    expect(page.locator("#no-video")).to_be_visible()
    page.locator(".tags button").first.click()
    expect(page.locator("output")).to_have_text("0:01.5")


def a_talk_with_no_video(context, folder):
    summary = affect_stage.run("presentation", folder, script="uneven", settings={"talk_s": 60, "audience": 12})
    affect_stage.add_tag(folder, "0:42", "Improve", "You read this slide out with your back to the hall.")
    page = opened(context, folder)
    x = click_plot(page, "0:30")
    assert abs(cursors(page)[0] - x) < 3 and abs(float(page.locator("output").inner_text()[2:]) - 30) < 0.2
    page.locator(".practise .seek").first.click()
    at_s = summary["practise"][0]["at_s"]
    expect(page.locator("output")).to_have_text(f"{int(at_s // 60)}:{at_s % 60:04.1f}")
    page.screenshot(path=folder.with_suffix(".png"))


def other_programs_read_the_chapters(context, folder):
    def probed(path):
        found = subprocess.run(["ffprobe", "-v", "error", "-show_chapters", "-of", "json", path], capture_output=True)
        return [(float(one["start_time"]), one["tags"]["title"]) for one in json.loads(found.stdout)["chapters"]]

    def wanted():
        tags = affect_stage.list_tags(folder)
        return [(0, "Start"), *((tag["time_s"], f"{tag['label']}: {tag['comment']}") for tag in tags)]

    assert probed(folder / "video.mp4") == wanted()
    affect_stage.add_tag(folder, 2, "a=b; #c", "--> \\ &amp;")
    assert probed(affect_stage.export_tags(folder, folder / "tags.ffmetadata")) == wanted()
    read = """async text => {
        const track = document.createElement("track");
        Object.assign(track, {kind: "chapters", src: "data:text/vtt," + encodeURIComponent(text)});
        document.querySelector("video").append(track);
        track.track.mode = "hidden";
        await new Promise((done, failed) => Object.assign(track, {onload: done, onerror: failed}));
        return [...track.track.cues].map(cue => [cue.startTime, cue.getCueAsHTML().textContent]);
    }"""
    text = affect_stage.export_tags(folder, folder / "tags.vtt").read_text("utf-8")
    assert list(map(tuple, opened(context, folder).evaluate(read, text))) == wanted()


problems = []
work = Path(sys.argv[1]).resolve()
work.mkdir()
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    offline = browser.new_context(offline=True, viewport={"width": 1440, "height": 900})
    with_a_video(offline, work / "visit")
    sent_without_its_video(offline, work / "visit", work / "sent")
    a_talk_with_no_video(offline, work / "talk")
    other_programs_read_the_chapters(offline, work / "visit")
    assert not problems, problems
    print(f"The reports work in Chromium {browser.version}.", flush=True)
os._exit(0)
