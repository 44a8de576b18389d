"""What lies between two Intents of one character."""

from collections.abc import Iterator, Mapping, Sequence

from ..base.geometry import mix, wrap_deg
from ..base.intent import ClipPlay, Gaze, Intent, Posture
from ..clips.index import ClipInfo


def intent_between(before: Intent, after: Intent, share: float, clips: Mapping[str, ClipInfo]) -> Intent:
    if before.away or after.away:
        return before

    def blend(start: float, end: float) -> float:
        return start + (end - start) * share

    def blended(earlier_plays: Sequence[ClipPlay], later_plays: Sequence[ClipPlay]) -> Iterator[ClipPlay]:
        earlier, later = ({play.name: play for play in plays} for plays in (earlier_plays, later_plays))
        for name in [*(name for name in earlier if name not in later), *later]:
            start = earlier.get(name) or later[name]._replace(weight=0.0, arms_lead=0.0)
            end = later.get(name) or start._replace(weight=0.0, arms_lead=0.0)
            time_s = blend(start.time_s, end.time_s)
            if end.time_s < start.time_s:
                time_s = blend(start.time_s, end.time_s + clips[name].seconds) % clips[name].seconds
            yield ClipPlay(name, time_s, blend(start.weight, end.weight), blend(start.arms_lead, end.arms_lead))

    plays = list(blended(before.clips, after.clips))
    total = sum(play.weight for play in plays)
    return Intent(
        after.avatar,
        blend(before.x, after.x),
        blend(before.y, after.y),
        before.yaw_deg + wrap_deg(after.yaw_deg - before.yaw_deg) * share,
        tuple(play._replace(weight=play.weight / total) for play in plays if play.weight > 0),
        Gaze(mix(before.gaze.target, after.gaze.target, share), *map(blend, before.gaze[1:], after.gaze[1:])),
        {shape: blend(before.face.get(shape, 0.0), after.face.get(shape, 0.0)) for shape in before.face | after.face},
        Posture(*map(blend, before.posture, after.posture)),
        tuple(blended(before.layers, after.layers)),
        blend(before.fading, after.fading),
    )
