"""What a participant reads and answers between scenes."""

from typing import NamedTuple

BACK = -1
"""The answer of the back button."""
MOST_CHOICES = 12
FIGURES = ("pleasure", "arousal", "dominance")


class Page(NamedTuple):
    """With no choices it only shows. A text too long for one sheet is leafed through, and the choices come last."""

    title: str
    text: str = ""
    choices: tuple[str, ...] = ()
    figure: str = ""
    """One of FIGURES, drawn over the choices from its low end to its high end."""
    footer: str = ""
    """One short line. It may change every second: the rest of the page stays as it is."""
    back: str = ""
    """The label of a back button. There is none if it is empty."""
    hint: str = ""
    """Smaller words above the text, such as how to answer."""
    ends: tuple[str, ...] = ()
    """Two labels, under the first and the last choice."""
    chosen: int | None = None
    """The choice to mark as given before."""
