"""Reads a story's TOML, and checks all of it before anyone takes part."""

from functools import lru_cache
from graphlib import CycleError
from pathlib import Path

from ...base.errors import InputError, unknown_name
from ...base.keys import Keys
from ...base.tables import plain_name
from ...base.toml import parse_toml
from ...behaviour.performer import POSTURES, STAND
from ...cast.roster import BUILT_IN, OUTFITS
from ...emotion_model.motives import Condition, Goal, Happening, Motives, Step
from ...emotion_model.personality import TRAITS, Personality
from ...emotion_model.plans import facts_in_order
from ...scenery.locations import LOCATIONS, PROP_NAMES
from .actions import read_beats, read_menus
from .model import FORMAT, NOBODY, PARTICIPANT, Character, Story
from .vocabulary import LONGEST_LINE, Vocabulary, entries, likelihood, numbers, section

MAX_BYTES, MOST_CHARACTERS, MOST_GOALS, MOST_STEPS = 1_000_000, 12, 50, 200
_TOP_KEYS = (
    *("format", "title", "set", "start", "observer", "called", "places", "props"),
    *("facts", "characters", "events", "replies", "menus", "beats"),
)
_CHARACTER_KEYS = (
    *("called", "cast", "outfit", "place", "posture", "concern", "personality", "voice", "pitch"),
    *("goals", "plan", "standards", "likes", "blames"),
)
_EVENT_KEYS = ("that", "by", "sets", "settles", "befalls", "shows", "things", "expected")


@lru_cache(maxsize=8)
def parse_story(text: str, source: str) -> Story:
    top = Keys(parse_toml(text, Path(source)), source)
    if top.whole("format", FORMAT, 1, 1000) > FORMAT:
        raise top.error("format", f"this version reads format {FORMAT}. Update Affect Stage.")
    top.allow(_TOP_KEYS)
    names, (facts, fact_words) = Vocabulary.of(top), _facts(top)
    others, places, props = (section(top, key) for key in ("called", "places", "props"))
    called = {PARTICIPANT: "the participant"} | {name: others.text(name, None, 60) for name in others}
    characters = {}
    for name, keys in entries(top, "characters", _CHARACTER_KEYS, MOST_CHARACTERS):
        called[name] = keys.text("called", name.replace("_", " ").title(), 60)
        characters[name] = _character(name, keys, names, fact_words)
    if not characters:
        raise top.error("", "it has no character. Add one under [characters.NAME].")
    standards = {standard for one in characters.values() for standard in one.motives.standards}
    events = {name: _event(name, keys, names, standards) for name, keys in entries(top, "events", _EVENT_KEYS)}
    menus, (x, y, yaw) = read_menus(top, names), numbers(top, "start", "x, y, yaw", (0, 0, 0))
    story = Story(
        top.text("title", Path(source).stem, 80),
        top.choice("set", LOCATIONS, "square"),
        (x, y, yaw),
        numbers(top, "observer", "x, y, z, yaw, pitch", ()),
        facts,
        fact_words,
        called,
        {name: numbers(places, name, "x, y, z") for name in places},
        {name: props.choice(name, PROP_NAMES) for name in props},
        characters,
        events,
        menus,
        read_beats(top, names, menus),
    )
    _check_entrances(story)
    return story


def _check_entrances(story: Story) -> None:
    absent = {name for name, one in story.characters.items() if not one.place}
    absent -= {action.value for action in story.actions("enter")}
    for action in (action for beat in story.beats.values() for action in beat):
        if (who := action.options.get("who")) in absent:
            raise InputError(f"{action.place}: '{who}' is never on the stage. Give them a place, or an `enter`.")


def _facts(top: Keys) -> tuple[dict[str, float], dict[Condition, str]]:
    """One is a likelihood, or a table that adds its words."""
    table, facts, words = section(top, "facts"), {}, {}
    for name in table:
        given = table.raw(name)
        keys = Keys(given if isinstance(given, dict) else {"likely": given}, f"{table.place}, key '{name}'")
        keys.allow(("that", "not", "likely"))
        facts[name] = likelihood(keys, "likely")
        words[Condition(name)] = that = keys.text("that", name.replace("_", " "), LONGEST_LINE)
        words[Condition(name, False)] = keys.text("not", f"it is not so that {that}", LONGEST_LINE)
    return facts, words


def _character(name: str, keys: Keys, names: Vocabulary, fact_words: dict[Condition, str]) -> Character:
    """A cast member is checked when the run is set up, since it may come from a library."""
    cast, place = plain_name(keys.text("cast", None, 60)), numbers(keys, "place", "x, y, yaw", ())
    traits = Keys(keys.table("personality"), f"{keys.place}, key 'personality'", TRAITS)
    standards, blames = (Keys(keys.table(key), f"{keys.place}, key '{key}'") for key in ("standards", "blames"))
    if wrong := [event for event in blames if event not in names.events]:
        raise unknown_name("event", wrong[0], names.events, blames.place)
    blamed = {event: blames.choice(event, (*names.subjects, NOBODY)) for event in blames}
    motives = Motives(
        name,
        tuple(_goal(one, names, fact_words) for one in keys.tables("goals", "goals", MOST_GOALS, needed=False)),
        _plan(keys, names),
        {standard: standards.number(standard, 0, -1, 1) for standard in standards},
        names.attitudes(keys, "likes"),
        {event: "" if whom == NOBODY else whom for event, whom in blamed.items()},
    )
    if len({goal.words for goal in motives.goals}) < len(motives.goals):
        raise keys.error("goals", "has one goal twice. Remove one.")
    voice = keys.text("voice", BUILT_IN[cast].voice if cast in BUILT_IN else "female")
    return Character(
        name,
        cast,
        keys.choice("outfit", OUTFITS, OUTFITS[0]),
        (place[0], place[1], place[2]) if place else None,
        keys.choice("posture", POSTURES, STAND),
        keys.choice("concern", names.targets, ""),
        Personality(*(traits.number(trait, 0, -1, 1) for trait in TRAITS)),
        voice if voice.lower().endswith(".onnx") else keys.choice("voice", ("female", "male"), voice),
        keys.number("pitch", 1, 0.7, 1.5),
        motives,
    )


def _goal(keys: Keys, names: Vocabulary, fact_words: dict[Condition, str]) -> Goal:
    keys.allow(("wants", "importance", "that"))
    if len(wanted := names.conditions(keys, "wants")) != 1:
        raise keys.error("wants", 'must name one fact, as in wants = "rain" or wants = "not rain".')
    return Goal(wanted[0], keys.number("importance", 0.5, 0, 1), keys.text("that", fact_words[wanted[0]], LONGEST_LINE))


def _plan(keys: Keys, names: Vocabulary) -> tuple[Step, ...]:
    steps = []
    for one in keys.tables("plan", "plan", MOST_STEPS, needed=False):
        one.allow(("step", "needs", "gives", "chance"))
        if not (effects := names.conditions(one, "gives")):
            raise one.error("gives", 'missing. Name the facts that the step brings about, or with "not" undoes.')
        steps.append(
            Step(
                one.text("step", None, LONGEST_LINE),
                names.conditions(one, "needs"),
                effects,
                one.number("chance", 1, 0, 1),
            )
        )
    try:
        facts_in_order(steps)
    except CycleError as error:
        circle = " needs ".join(reversed(error.args[1]))
        raise keys.error("plan", f"it is circular: {circle}. Take one of these out of a step's needs.") from None
    return tuple(steps)


def _event(name: str, keys: Keys, names: Vocabulary, standards: set[str]) -> Happening:
    shows, settles = Keys(keys.table("shows"), f"{keys.place}, key 'shows'"), names.likelihoods(keys, "settles")
    if wrong := [standard for standard in shows if standard not in standards]:
        raise shows.error(wrong[0], "no character has this standard. Add it to one's standards, or correct it.")
    if any(shows) and not keys.text("by"):
        raise keys.error("by", "missing. A deed that shows a standard needs a doer.")
    if not set(settles.values()) <= {0.0, 1.0}:
        raise keys.error("settles", "a fact is settled as true or false. Put a likelihood under sets.")
    things = tuple(map(plain_name, keys.texts("things")))
    if wrong := [thing for thing in things if thing not in names.subjects]:
        raise unknown_name("thing", wrong[0], names.subjects, keys.place)
    return Happening(
        name,
        keys.text("that", name.replace("_", " "), LONGEST_LINE),
        keys.choice("by", names.subjects, ""),
        names.likelihoods(keys, "sets"),
        settles,
        names.attitudes(keys, "befalls"),
        {standard: shows.number(standard, 0, -1, 1) for standard in shows},
        things,
        keys.number("expected", 0.5, 0, 1),
    )
