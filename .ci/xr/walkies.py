"""The companion scene, by controller and by mouse."""

import math
import time

import bpy
import lab
from lab import closed, frames, head, panel, press, rows, state, until, wait
from mathutils import Euler, Vector


def outing():
    return state().live.core.world.surroundings


def in_room(point):
    base = bpy.context.window_manager.xr_session_settings
    right, forward, _ = Euler((0.0, 0.0, -base.base_pose_angle)).to_matrix() @ (Vector(point) - base.base_pose_location)
    return right, forward, point[2]


def begin(display, part):
    panel().scene_name, chosen = "companion", panel().companion
    chosen.start_at, chosen.play_s, chosen.curiosity, chosen.playfulness, chosen.bond = part, 600, -1.5, -1.5, 0.5
    return lab.start(display)


def is_waiting():
    pet = outing().pet
    return pet.state == "idle" and not pet.dog.moving_m_s and pet.legs.apart_m < 2.0


def stroked_s():
    return state().live.core.measures()["seconds_stroking"]


def next_part(name):
    press("next_part")
    yield from until(lambda: outing().chapter == name and not outing().lights.darkness, name)
    yield from frames(3)


def deeds(folder):
    return {(row["event"], row["detail"]) for row in rows(folder, "events.csv")}


def by_controller():
    yield from lab.open_sidebar()
    before, headset = lab.belongings(), lab.Headset()
    headset.stand(0.0, 0.0, 0.0, -30.0)
    folder = yield from begin("VR", "park")
    dog, ball = outing().pet.dog, outing().toys["ball"]
    while not outing().hands[1].toy:  # The dog may be quicker than a slow frame.
        headset.squeeze(0.0)
        yield from until(lambda: ball.is_at_rest, "the ball to lie still")
        headset.hand("right", *in_room(ball.place))
        yield from frames(2)
        headset.squeeze(1.0)
        yield from frames(2)
    headset.hand("right", 0.15, 0.45, 1.3)
    yield from frames(4)
    lab.picture("dog-holding")
    drawn = next(one for one in lab.window().scene.objects if one.name.lower().startswith("ball"))
    assert math.dist(drawn.location, state().live.last_sample.right) < 0.04
    began_s = time.monotonic()
    yield from frames(1)
    swung_m = max(0.5, 4.0 * (time.monotonic() - began_s))  # However slow the frames, it goes at a throw's speed.
    headset.hand("right", 0.15, 0.45 + swung_m, 1.3 + 0.1 * swung_m)
    headset.squeeze(0.0)
    yield from until(lambda: not outing().hands[1].toy, "the throw")
    headset.stand(0.0, 0.0, 0.0, -25.0)
    yield from until(
        lambda: (outing().pet.toy and outing().pet.legs.apart_m < 5) or outing().tally["fetches"],
        "the dog with the ball",
    )
    lab.picture("dog-fetching")
    yield from until(lambda: outing().tally["fetches"] and is_waiting(), "the ball to be brought back")
    assert math.dist(ball.rests_at, head().position[:2]) < 1.5

    headset.stand(0.0, 0.0, 0.0, -45.0)
    for step in range(60):
        headset.hand("right", *in_room((dog.back, dog.mouth)[step % 2]))
        yield from frames(1)
        if stroked_s() > 2.0:
            break
    lab.picture("dog-stroked")
    assert stroked_s() > 2.0 and dog.mood.pleasure > 0.3, (stroked_s(), dog.mood)

    headset.hand("right", 0.2, 0.3, 1.55)
    yield from frames(3)
    headset.squeeze(1.0)
    yield from frames(3)
    headset.hand("right", 0.2, 0.3, 1.15)
    yield from frames(3)
    headset.squeeze(0.0)
    yield from until(lambda: outing().tally["gestures"], "the gesture")
    yield from frames(2)
    lab.picture("dog-gesture")

    yield from headset.aim_at((3.0, 2.0, 0.0))
    yield from headset.click(lab.STICK_CLICK)
    yield from until(lambda: math.hypot(*head().position[:2]) > 1.5, "the teleport")
    headset.stand(0.0, 0.0, 0.0, -30.0)
    for part in ("roadside", "vet", "calm"):
        yield from next_part(part)
        assert math.hypot(*head().position[:2]) < 0.05, head()
        if part == "vet":
            yield from until(
                lambda: (vet := outing().vet) and not vet.is_away and math.hypot(vet.x, vet.y) < 1.8, "the vet"
            )
            headset.stand(0.0, 0.0, 0.0, -10.0)
            yield from frames(3)
        lab.picture(f"dog-{part}")
    yield from headset.click(lab.B_CLICK)
    assert state().live.is_finished
    press("stop")
    assert closed(folder)["ended_by"] == "participant" and lab.belongings() == before
    assert {("throws", "ball"), ("brings", "ball"), ("strokes", "honey"), ("gesture", "sit")} <= deeds(folder)


def by_mouse():
    def point_at(point):
        lab.mouse_to(point)
        yield from frames(3)

    def look_down(pixels):
        lab.xdotool("mousemove", 400, 300, "mousedown", 3)
        yield from frames(3)
        lab.xdotool("mousemove_relative", 0, pixels)
        yield from frames(3)
        lab.xdotool("mouseup", 3)
        yield from frames(3)

    panel().scene_name = "companion"
    yield from lab.show_only("AFFECT_STAGE_PT_companion")
    before = lab.belongings()
    folder = yield from begin("DESKTOP", "shop")
    yield from frames(3)
    yield from point_at(outing().pets[1].dog.eye)
    lab.picture("dog-shop")
    lab.xdotool("click", 1)
    yield from until(lambda: outing().tally["chose_dog"], "the choice")
    yield from next_part("park")
    dog, ball = outing().pet.dog, outing().toys["ball"]
    yield from look_down(170)
    yield from point_at(ball.place)
    lab.xdotool("mousedown", 1)
    yield from until(lambda: outing().hands[1].toy, "the ball in the hand")
    yield from point_at((-0.5, 3.0, 0.0))
    lab.picture("dog-mouse-holding")
    lab.xdotool("mouseup", 1)
    yield from until(lambda: outing().tally["fetches"] and is_waiting(), "the ball to be brought back")
    for step in range(60):
        lab.mouse_to((dog.back, dog.mouth)[step % 2])
        yield from frames(1)
        if stroked_s() > 1.0:
            break
    lab.picture("dog-mouse-stroked")
    lab.xdotool("mousemove", 450, 160, "mousedown", 1)
    yield from frames(3)
    lab.xdotool("mousemove", 850, 160)
    yield from frames(3)
    lab.xdotool("mouseup", 1)
    yield from until(lambda: outing().tally["gestures"], "the gesture")
    yield from point_at((-1.2, 3.0, 0.0))
    lab.xdotool("keydown", "t")
    yield from wait(2)
    lab.picture("dog-mouse-teleport")
    lab.xdotool("keyup", "t")
    yield from until(lambda: math.dist(head().position[:2], (-1.2, 3.0)) < 0.2, "the teleport")
    press("stop")
    assert closed(folder)["dog"] == "biscuit" and lab.belongings() == before
    assert {("throws", "ball"), ("brings", "ball"), ("strokes", "biscuit"), ("gesture", "come")} <= deeds(folder)
