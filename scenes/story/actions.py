"""Reads a story's beats, which are lists of actions, and its menus."""

from collections.abc import Callable, Collection, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ...base.errors import InputError
from ...base.keys import Keys
from ...base.tables import plain_name
from ...behaviour.performer import POSTURES
from ...emotion_model.emotions import load_emotion_table
from ...emotion_model.personality import TRAITS
from ...sound.library import SOUND_NAMES
from .model import CHOSEN, OTHERWISE, Action, Choice, Menu
from .vocabulary import LONGEST_LINE, MOST_ENTRIES, Vocabulary, entries, numbers, section

MOST_CHOICES, DEEPEST_CALLS = 20, 20
_Reader = Callable[[Keys, str], Any]
_NEEDED = {"trait": ("who", "to"), "enter": ("at",)}
_NEEDED |= dict.fromkeys(("say", "reply", "think", "walk", "look", "gesture", "posture"), ("who",))


def _one_of(known: Collection[str]) -> _Reader:
    return lambda keys, key: keys.choice(key, known)


def _numbers(form: str) -> _Reader:
    return lambda keys, key: numbers(keys, key, form)


def _within(low: float, high: float) -> _Reader:
    return lambda keys, key: keys.number(key, 0, low, high)


def _text(keys: Keys, key: str) -> str:
    return keys.text(key, "", LONGEST_LINE)


def _lines(keys: Keys, key: str) -> dict[str, str]:
    """One line, or one for each emotion."""
    if not isinstance(keys.raw(key), dict):
        return {OTHERWISE: keys.text(key, None, LONGEST_LINE)}
    table = Keys(keys.raw(key), f"{keys.place}, key '{key}'", (*load_emotion_table("").kinds, OTHERWISE))
    return {emotion: table.text(emotion, None, LONGEST_LINE) for emotion in table}


def _verbs(names: Vocabulary, replies: Mapping[str, dict[str, str]]) -> dict[str, dict[str, _Reader]]:
    """For each, how its own value and its options are read."""
    who, anyone = _one_of(names.characters), _one_of((*names.characters, CHOSEN))
    target, beat, event = _one_of(names.targets), _one_of(names.beats), _one_of(names.events)
    fact, seconds, pose = _one_of(names.facts), _within(0, 3600), _numbers("x, y, z, yaw")
    spoken = {"who": who, "to": target, "about": fact, "of": anyone, "event": event}
    return {
        "say": {"say": _lines, "sound": Keys.text, **spoken},
        "reply": {"reply": lambda keys, key: replies[keys.choice(key, replies)], **spoken},
        "event": {"event": event},
        "think": {"think": fact, "who": who},
        "set": {"set": names.likelihoods},
        "walk": {"walk": _numbers("x, y"), "who": who, "run": Keys.switch},
        "look": {"look": target, "who": who, "seconds": seconds},
        "watch": {"watch": target, "seconds": seconds},
        "gesture": {"gesture": lambda keys, key: plain_name(keys.text(key, None, 60)), "who": who},
        "posture": {"posture": _one_of(POSTURES), "who": who},
        "enter": {"enter": who, "at": _numbers("x, y, yaw")},
        "leave": {"leave": who},
        "prop": {"prop": _one_of(names.props), "at": pose, "to": pose, "seconds": seconds, "held_by": who}
        | {"spin": _within(-3600, 3600), "steady": Keys.switch},
        "play": {"play": _one_of(SOUND_NAMES), "at": target},
        "board": {"board": _text, "text": _text},
        "explain": {"explain": anyone},
        "wait": {"wait": seconds},
        "ask": {"ask": _one_of(names.menus)},
        "call": {"call": beat},
        "go": {"go": beat},
        "choose": {"choose": who},
        "trait": {"trait": _one_of(TRAITS), "who": anyone, "to": _within(-1, 1)},
        "calm": {"calm": Keys.switch},
        "afresh": {"afresh": Keys.switch},
        "end": {"end": lambda keys, key: keys.text(key, None, 60), "text": _text},
    }


def read_beats(top: Keys, names: Vocabulary, menus: Mapping[str, Menu]) -> dict[str, tuple[Action, ...]]:
    replies, table = section(top, "replies"), section(top, "beats")
    verbs, beats = _verbs(names, {name: _lines(replies, name) for name in replies}), {}
    for name in table:
        if len(listed := table.values(name)) > MOST_ENTRIES:
            raise table.error(name, f"more than the limit of {MOST_ENTRIES} actions. Split it into several beats.")
        own = (Keys(one, f"{top.place}, beat '{name}', action {number}") for number, one in enumerate(listed, 1))
        beats[name] = tuple(_action(keys, verbs, names) for keys in own)
    _check_calls(table, beats, menus)
    return beats


def _action(keys: Keys, verbs: Mapping[str, Mapping[str, _Reader]], names: Vocabulary) -> Action:
    if (verb := next((verb for verb in verbs if verb in keys), None)) is None:
        keys.allow({"if", "meanwhile", *(option for options in verbs.values() for option in options)})
        raise keys.error("", f"it does nothing. Add one of: {', '.join(verbs)}.")
    keys.allow(("if", "meanwhile", *verbs[verb]))
    if missing := [key for key in _NEEDED.get(verb, ()) if key not in keys]:
        if verb in ("say", "reply"):
            raise keys.error("", f'the line has no speaker. Add one, such as who = "{next(iter(names.characters))}".')
        raise keys.error(missing[0], f"missing. `{verb}` needs it.")
    options = {key: read(keys, key) for key, read in verbs[verb].items() if key in keys}
    value, meanwhile = options.pop(verb), keys.switch("meanwhile")
    if options.get("sound") and len(value) > 1:
        raise keys.error("sound", "one file cannot be several lines. Give each its own action.")
    return Action(
        "say" if verb == "reply" else verb, value, options, names.conditions(keys, "if"), meanwhile, keys.place
    )


def _check_calls(table: Keys, beats: Mapping[str, tuple[Action, ...]], menus: Mapping[str, Menu]) -> None:
    calls: dict[str, list[str]] = {name: [] for name in beats}
    for name, actions in beats.items():
        for action in actions:
            calls[name] += [action.value] if action.verb == "call" else []
            if action.verb == "ask":
                menu = menus[action.value]
                calls[name] += filter(None, (menu.otherwise, *(choice.beat for choice in menu.choices)))
    try:
        depths: dict[str, int] = {}
        for name in TopologicalSorter(calls).static_order():
            depths[name] = 1 + max((depths[other] for other in calls[name]), default=0)
            if depths[name] > DEEPEST_CALLS:
                raise table.error(name, f"its calls nest deeper than the limit of {DEEPEST_CALLS}. Use `go`.")
    except CycleError as error:
        circle = " calls ".join(reversed(error.args[1]))
        raise InputError(f"{table.place}: {circle}, in a circle. To repeat a beat, use `go`.") from None


def read_menus(top: Keys, names: Vocabulary) -> dict[str, Menu]:
    menus = {}
    for name, keys in entries(top, "menus", ("question", "choices", "within_s", OTHERWISE)):
        choices = []
        for one in keys.tables("choices", "choices", MOST_CHOICES):
            one.allow(("text", "beat", "if"))
            choices.append(
                Choice(one.text("text", None, 70), one.choice("beat", names.beats), names.conditions(one, "if"))
            )
        within_s, otherwise = keys.number("within_s", 0, 0, 3600), keys.choice(OTHERWISE, names.beats, "")
        menus[name] = Menu(keys.text("question", None, 70), tuple(choices), within_s, otherwise)
    return menus
