"""Performs blocks of BML. Meanwhile, what the story has that character do must wait."""

import math
from collections.abc import Callable

from ...behaviour.bml.reading import FACE_LEXEMES, Block
from ...behaviour.bml.timing import Behaviour, spans
from ...behaviour.claims import ARMS, Claim, Priority
from ...behaviour.face import both_sides, named_expression
from ...behaviour.layers import BEATS
from ...behaviour.performer import LIE, Performer, delivery
from ...sound.spoken import line_from
from ..world import World
from .company import Company, Thread
from .model import PARTICIPANT

_USUAL_S, _OVERLAP_S = 2.0, 0.1


class Direction:
    def __init__(self, world: World, company: Company, begin: Callable[[Thread], None]) -> None:
        self._world, self._company, self._begin = world, company, begin
        self._replaced = dict.fromkeys(company.performers, 0)

    def perform(self, block: Block) -> None:
        who, behaviours, now_s = block["who"], block["behaviours"], self._world.time_s
        performer, busy_until_s = self._company.performers[who], self._company.directed_until_s
        if block["composition"] == "replace":
            self._replaced[who], busy_until_s[who] = self._replaced[who] + 1, now_s
            performer.claims.drop(Priority.DIRECTED)
        from_s = max(now_s, busy_until_s[who]) if block["composition"] == "append" else now_s
        timed = spans(behaviours, {name: _length(one, performer) for name, one in behaviours.items()})
        # One points straight ahead, so the body turns first.
        turns = {
            name: performer.seconds_to_face(one["target"])
            for name, one in behaviours.items()
            if one["kind"] == "pointing"
        }
        # A line that has begun is spoken to its end.
        voice_s = self._company.speaking_until_s[who] - from_s
        needs_s = turns | {name: voice_s for name, one in behaviours.items() if one["kind"] == "speech"}
        from_s += max([0.0, *(seconds - timed[name][0] for name, seconds in needs_s.items())])
        for name, turn_s in turns.items():
            start_s = from_s + timed[name][0] - turn_s
            self._begin(self._turning(who, behaviours[name]["target"], start_s, turn_s, self._replaced[who]))
        for name, (start_s, end_s) in timed.items():
            label = f"{block['id']}:{name}".lstrip(":")
            self._begin(
                self._doing(who, label, behaviours[name], from_s + start_s, end_s - start_s, self._replaced[who])
            )
            busy_until_s[who] = max(busy_until_s[who], from_s + end_s)

    def _turning(self, who: str, target: str, start_s: float, seconds: float, replaced: int) -> Thread:
        yield start_s
        if replaced == self._replaced[who]:
            self._company.performers[who].face(target, Priority.DIRECTED, seconds + _OVERLAP_S)

    def _doing(self, who: str, label: str, one: Behaviour, start_s: float, seconds: float, replaced: int) -> Thread:
        yield start_s
        world, performer, kind = self._world, self._company.performers[who], one["kind"]
        if replaced != self._replaced[who]:
            return
        if performer.actor.is_away or (kind == "posture" and performer.posture == LIE):
            world.log(who, "bml_skipped", f"{label} {kind}: off the stage, or lying")
            return
        world.log(who, "bml", f"{label} {kind}")
        lasts_s = math.inf if one["stays"] else seconds
        if "target" in one:
            performer.look_at(one["target"], Priority.DIRECTED, lasts_s)
        if kind == "speech":
            yield from self._company.say(who, line_from(one["line"]), PARTICIPANT)
        elif one.get("context") == BEATS:
            performer.claims.ask("directed beats", Claim(Priority.DIRECTED, {ARMS}, BEATS, world.time_s + seconds))
        elif "context" in one and not performer.gesture(one["context"], Priority.DIRECTED):
            world.log(who, "bml_skipped", f"{label} {kind}: the body is not free for it")
        elif kind == "face":
            shapes: dict[str, float] = {}
            for lexeme, amount in one["lexemes"]:
                own = {shape: weight * amount for shape, weight in FACE_LEXEMES.get(lexeme, {}).items()}
                shapes |= both_sides(own) if own else named_expression(lexeme, amount)
            performer.show(shapes, Priority.DIRECTED, lasts_s)
        elif kind == "posture":
            before = performer.posture
            yield from self._company.change_posture(who, one["posture"])
            if not one["stays"]:
                while world.time_s < start_s + seconds and replaced == self._replaced[who]:
                    yield world.time_s + 0.1
                yield from self._company.change_posture(who, before)


def _length(one: Behaviour, performer: Performer) -> float:
    if "line" in one:
        return line_from(one["line"]).seconds / delivery(performer.actor.bearing)[0]
    if one.get("context", BEATS) != BEATS:
        return performer.actor.clip_for(one["context"]).seconds
    return float(one.get("seconds", _USUAL_S))
