"""Reads the text file in which an instructor writes terms and rules."""

import re
from itertools import pairwise
from pathlib import Path

from ...base.errors import InputError, unknown_name
from ...base.files import open_text, write_text
from ...base.numbers import parse_number
from ...base.paths import typed_path
from ...base.tables import plain_name
from .rules import ASPECT_OF_MEASURE, CRISP, TIME, VERDICT, Condition, Crisp, Fuzzy, Rule

FORMAT = 1
BUILT_IN = Path(__file__).with_name("rules.txt")
MAX_BYTES, MAX_RULES, MAX_CONDITIONS, MAX_LINE_CHARACTERS = 1_000_000, 200, 8, 500
_MEASURES = (TIME, *ASPECT_OF_MEASURE, VERDICT)
_LARGEST = 100_000
_NUMBERING = re.compile(r"^(rule\s*+)?\d*+\s*+[-.):*\u2022\u2013]*+\s*+(?=if\b)", re.IGNORECASE)
_KEYWORDS = {"if", "and", "or", "not", "then"}


def rules_text(path: str) -> str:
    """The text of a file whose rules are sound. An empty path is the built-in rules."""
    file = typed_path(path) if path else BUILT_IN
    if file.suffix.lower() in (".docx", ".doc", ".odt", ".rtf", ".pdf", ".xlsx"):
        raise InputError(f"{file}: rules are plain text. Save the file as .txt.")
    with open_text(file, MAX_BYTES) as opened:
        text = opened.read()
    parse_rules(text, str(file))
    return text


def copy_built_in(path: Path) -> None:
    if path.exists() or not path.parent.is_dir():
        raise InputError(f"{path}: cannot be written. Name a new file in a folder that exists.")
    write_text(path, BUILT_IN.read_text(encoding="utf-8"))


def parse_rules(text: str, source: str) -> tuple[Rule, ...]:
    terms: dict[str, Fuzzy | Crisp] = dict(CRISP)
    sentences: list[tuple[str, str]] = []
    has_begun = False
    for number, whole in enumerate(text.replace("\ufeff", "").replace("\x1a", "").split("\n"), 1):
        place, line = f"{source}, line {number}", _NUMBERING.sub("", whole.partition("#")[0].strip()[:1000])
        if len(line) > MAX_LINE_CHARACTERS:
            raise InputError(f"{place}: over the limit of {MAX_LINE_CHARACTERS} characters. Is this a rules file?")
        if not (words := plain_name(line).split("_"))[0]:
            continue
        if words[0] == "format":
            if words[1:] != [str(FORMAT)]:
                raise InputError(f"{place}: '{line[:30]}', but this version reads {FORMAT}. Update Affect Stage.")
        elif words[0] == "if":
            sentences.append((place, "_".join(words[1:])))
            if len(sentences) > MAX_RULES:
                raise InputError(f"{place}: more than the limit of {MAX_RULES} rules. Remove some.")
        elif "=" in line:
            _define(terms, line, place)
        elif has_begun or "then" in words:
            raise InputError(
                f"{place}: {line[:60]!r} is neither a term (name = measure numbers) nor a rule (IF ... THEN ...). "
                "Put # before a comment."
            )
        else:  # A title.
            continue
        has_begun = True
    if not sentences:
        raise InputError(f"{source}: holds no rule. Write one, such as: IF focused THEN small increment")
    return tuple(_rule(terms, sentence, place) for place, sentence in sentences)


def _define(terms: dict[str, Fuzzy | Crisp], line: str, place: str) -> None:
    typed, _, rest = line.partition("=")
    name, split = plain_name(typed), re.search(r"[-+\u2212\u2013]?[.,]?\d|$", rest)
    assert split
    if not name or _KEYWORDS & set(name.split("_")):
        raise InputError(f"{place}: a term needs a name without the words IF, AND, OR, NOT and THEN. Rename it.")
    if name in terms:
        raise InputError(f"{place}: the term '{typed.strip()}' is already defined. Rename or remove one.")
    if (measure := plain_name(rest[: split.start()])) not in _MEASURES:
        raise unknown_name("measure", measure.replace("_", " "), _spaced(_MEASURES), place)
    words = re.split(r",?[\s;]+", rest[split.start() :].strip(" \t)];,"))
    numbers = [parse_number(word) for word in (words[0].split(",") if len(words) == 1 else words)]
    corners = [number for number in numbers if number is not None]
    if len(corners) != len(numbers) or len(corners) not in (3, 4):
        raise InputError(f"{place}: '{typed.strip()}' needs three or four numbers, with spaces between them.")
    if any(later < earlier for earlier, later in pairwise(corners)) or corners[0] == corners[-1]:
        raise InputError(f"{place}: the numbers of '{typed.strip()}' must rise from left to right. Reorder them.")
    if max(map(abs, corners)) > (limit := 1 if measure == VERDICT else _LARGEST):
        raise InputError(f"{place}: the numbers of '{typed.strip()}' must lie from -{limit} to {limit}. Change them.")
    terms[name] = Fuzzy(measure, (corners[0], corners[1], corners[-2], corners[-1]))


def _rule(terms: dict[str, Fuzzy | Crisp], sentence: str, place: str) -> Rule:
    def find(name: str) -> Fuzzy | Crisp:
        if name not in terms:
            raise unknown_name("term", name.replace("_", " "), _spaced(tuple(terms)), place)
        return terms[name]

    premise, _, outcome = sentence.partition("_then_")
    if not outcome:
        raise InputError(f"{place}: this rule has no verdict. End it like this: THEN small increment")
    if "or" in premise.split("_"):
        raise InputError(f"{place}: OR is not read. Write one rule for each side of it.")
    if len(names := premise.split("_and_")) > MAX_CONDITIONS:
        raise InputError(f"{place}: more than the limit of {MAX_CONDITIONS} terms in a rule. Remove some.")
    conditions = [Condition(find(name.removeprefix("not_")), name.startswith("not_")) for name in names]
    verdict, measures = find(outcome), [term.measure for term, _ in conditions if isinstance(term, Fuzzy)]
    if not isinstance(verdict, Fuzzy) or verdict.measure != VERDICT or VERDICT in measures:
        raise InputError(f"{place}: a term of the verdict goes after THEN, and no other term does. Move it.")
    timed = [term.aspect for term, _ in conditions if isinstance(term, Crisp)]
    if TIME in measures and not timed:
        raise InputError(
            f"{place}: time is that of the eyes or the posture. Name one, as in: IF focused AND small time"
        )
    for number, (term, negated) in enumerate(conditions):
        if isinstance(term, Fuzzy) and term.measure == TIME:
            conditions[number] = Condition(term._replace(measure=timed[0]), negated)
    first = conditions[0].term
    aspect = first.aspect if isinstance(first, Crisp) else ASPECT_OF_MEASURE.get(first.measure, first.measure)
    return Rule(aspect, tuple(conditions), verdict.corners)


def _spaced(names: tuple[str, ...]) -> list[str]:
    return [name.replace("_", " ") for name in names]
