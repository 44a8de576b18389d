"""A questionnaire: its items, its pages and its scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...base.errors import InputError
from ...base.page import Page

FORMAT = 1
BACK_LABEL = "Back"


class Choice(NamedTuple):
    value: int
    label: str


class Item(NamedTuple):
    name: str
    text: str
    choices: tuple[Choice, ...]
    reverse: bool = False
    """It counts from the other end in every score. The answer itself is kept as it was given."""
    figure: str = ""
    ends: tuple[str, ...] = ()
    headers: tuple[str, ...] = ()
    """Other words that may head its column in a sheet. A * stands for any words."""

    @property
    def values(self) -> list[int]:
        return [choice.value for choice in self.choices]

    def points(self, answer: int) -> int:
        if answer not in self.values:
            raise InputError(f"{self.name} is {answer}. Give one of {', '.join(map(str, self.values))}.")
        return min(self.values) + max(self.values) - answer if self.reverse else answer


class Scale(NamedTuple):
    """The sum or mean of its items, `plus` a number, and that `times` a number. An item named twice counts twice."""

    name: str
    items: tuple[str, ...]
    method: str = "mean"
    plus: float = 0.0
    times: float = 1.0
    meaning: str = ""

    def of(self, points: list[int]) -> float:
        combined = sum(points) / (len(points) if self.method == "mean" else 1)
        return round((combined + self.plus) * self.times, 6) + 0.0


@dataclass(frozen=True)
class Questionnaire:
    name: str
    title: str
    items: tuple[Item, ...]
    scales: tuple[Scale, ...] = ()
    instructions: str = ""
    back: str = BACK_LABEL
    like: str = ""
    """The built-in questionnaire that it is, or that it scores as."""
    credit: str = ""
    words: tuple[Choice, ...] = ()
    """Other words for answers, as a sheet may have them."""

    def scores(self, answers: Mapping[str, int | None]) -> dict[str, float | None]:
        """`answers` are values by the item's name. A score is None unless all its items are answered."""
        points = {
            item.name: item.points(answer) for item in self.items if (answer := answers.get(item.name)) is not None
        }
        return {
            scale.name: scale.of([points[name] for name in scale.items]) if points.keys() >= set(scale.items) else None
            for scale in self.scales
        }

    @property
    def score_meanings(self) -> dict[str, str]:
        return {scale.name: scale.meaning or self._described(scale) for scale in self.scales}

    def pages(self) -> list[Page]:
        """One an item. The index chosen on a page is an index into that item's choices."""
        return [
            Page(
                self.title,
                item.text,
                tuple(choice.label for choice in item.choices),
                item.figure,
                f"{number} / {len(self.items)}",
                self.back if number > 1 else "",
                self.instructions,
                item.ends,
            )
            for number, item in enumerate(self.items, 1)
        ]

    def as_data(self) -> dict[str, Any]:
        """JSON data, in the keys of a questionnaire's file."""
        return {
            "format": FORMAT,
            "name": self.name,
            "title": self.title,
            "like": self.like,
            "credit": self.credit,
            "instructions": self.instructions,
            "buttons": {"back": self.back},
            "words": {word.label: word.value for word in self.words},
            "items": [
                {
                    "name": item.name,
                    "text": item.text,
                    "choices": [choice.label for choice in item.choices],
                    "values": item.values,
                    "reverse": item.reverse,
                    "figure": item.figure,
                    "ends": list(item.ends),
                    "headers": list(item.headers),
                }
                for item in self.items
            ],
            "scales": [scale._asdict() | {"items": list(scale.items)} for scale in self.scales],
        }

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Questionnaire":
        """Of what `as_data` gave."""
        if data["format"] != FORMAT:
            raise InputError(f"the questionnaire has format {data['format']!r}. Open it with a newer Affect Stage.")
        items = tuple(
            Item(
                item["name"],
                item["text"],
                tuple(Choice(*pair) for pair in zip(item["values"], item["choices"], strict=True)),
                item["reverse"],
                item["figure"],
                tuple(item["ends"]),
                tuple(item["headers"]),
            )
            for item in data["items"]
        )
        return cls(
            data["name"],
            data["title"],
            items,
            tuple(Scale(**scale | {"items": tuple(scale["items"])}) for scale in data["scales"]),
            data["instructions"],
            data["buttons"]["back"],
            data["like"],
            data["credit"],
            tuple(Choice(value, label) for label, value in data["words"].items()),
        )

    def _described(self, scale: Scale) -> str:
        items = {item.name: item for item in self.items}
        names = ", ".join(f"{name} (reversed)" if items[name].reverse else name for name in scale.items)
        steps = [f"The {scale.method} of {names}"]
        steps += [f"plus {scale.plus:g}"] * (scale.plus != 0) + [f"times {scale.times:g}"] * (scale.times != 1)
        low, high = sorted(scale.of([end(items[name].values) for name in scale.items]) for end in (min, max))
        return f"{', then '.join(steps)}. From {low:g} to {high:g}."
