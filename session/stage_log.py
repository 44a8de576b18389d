"""Intents and Cues as lines of JSON, and back."""

import json
from collections.abc import Sequence
from typing import Any

from ..base.intent import (
    BoardCue,
    ClipPlay,
    Cue,
    CurtainCue,
    FadeCue,
    Gaze,
    HapticCue,
    Intent,
    ListenerCue,
    MenuCue,
    PlaceCue,
    Posture,
    PropCue,
    RingsCue,
    SlideCue,
    SoundCue,
    SubtitleCue,
    TimerCue,
)
from ..base.records import restored

_CUES: dict[str, Any] = {
    "sound": SoundCue,
    "board": BoardCue,
    "subtitle": SubtitleCue,
    "menu": MenuCue,
    "prop": PropCue,
    "haptic": HapticCue,
    "rings": RingsCue,
    "curtain": CurtainCue,
    "place": PlaceCue,
    "fade": FadeCue,
    "slide": SlideCue,
    "timer": TimerCue,
    "listener": ListenerCue,
}
_CUE_NAMES = {kind: name for name, kind in _CUES.items()}


def intents_line(tick: int, intents: Sequence[Intent]) -> str:
    return f'{{"tick":{tick},"intents":[{",".join(map(_intent_json, intents))}]}}\n'


def _intent_json(intent: Intent) -> str:
    # Written by hand: it rounds as it goes, and is several times quicker than json.dumps on rounded copies.
    clips = _plays_json(intent.clips)
    rare = f',"layers":[{_plays_json(intent.layers)}]' if intent.layers else ""
    rare += f',"fading":{intent.fading:.2f}' if intent.fading < 1.0 else ""
    rare += ',"away":true' if intent.away else ""
    face = ",".join(f'"{shape}":{weight:.2f}' for shape, weight in intent.face.items() if weight >= 0.005)
    (x, y, z), head_yaw, head_pitch, chest_yaw = intent.gaze
    lean, chest, chin, shoulders = intent.posture
    return (
        f'{{"avatar":{json.dumps(intent.avatar)},"place":[{intent.x:.4f},{intent.y:.4f},{intent.yaw_deg:.2f}],'
        f'"clips":[{clips}],"gaze":[{x:.3f},{y:.3f},{z:.3f},{head_yaw:.2f},{head_pitch:.2f},{chest_yaw:.2f}],'
        f'"posture":[{lean:.2f},{chest:.3f},{chin:.2f},{shoulders:.3f}],"face":{{{face}}}{rare}}}'
    )


def _plays_json(plays: Sequence[ClipPlay]) -> str:
    return ",".join(
        f"[{json.dumps(name)},{time_s:.4f},{weight:.3f}{f',{arms_lead:.3f}' if arms_lead else ''}]"
        for name, time_s, weight, arms_lead in plays
    )


def _read_plays(rows: Sequence[Any]) -> tuple[ClipPlay, ...]:
    return tuple(ClipPlay(name, *map(float, numbers)) for name, *numbers in rows)


def cues_line(tick: int, cues: Sequence[Cue]) -> str:
    return json.dumps({"tick": tick, "cues": list(map(cue_data, cues))}, separators=(",", ":")) + "\n"


def cue_data(cue: Cue) -> dict[str, Any]:
    return {"cue": _CUE_NAMES[type(cue)], **{key: _rounded(value) for key, value in cue._asdict().items()}}


def _rounded(value: Any) -> Any:
    return [one if isinstance(one, str) else round(one, 3) for one in value] if isinstance(value, tuple) else value


def read_intent(data: dict[str, Any]) -> Intent:
    x, y, yaw = map(float, data["place"])
    gaze = [float(number) for number in data["gaze"]]
    return Intent(
        data["avatar"],
        x,
        y,
        yaw,
        _read_plays(data["clips"]),
        Gaze((gaze[0], gaze[1], gaze[2]), *gaze[3:]),
        {shape: float(weight) for shape, weight in data["face"].items()},
        Posture(*map(float, data["posture"])),
        _read_plays(data.get("layers", ())),
        float(data.get("fading", 1.0)),
        bool(data.get("away")),
    )


def read_cue(data: dict[str, Any]) -> Cue:
    cue: Cue = restored(_CUES[data["cue"]], {key: value for key, value in data.items() if key != "cue"})
    return cue
