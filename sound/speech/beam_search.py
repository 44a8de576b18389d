"""Finds the likeliest run of tokens from a model that gives them one at a time."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_START, END = 1, 2
Advance = Callable[[list[int], list[int]], NDArray[np.float32]]
"""Takes which of its last rows go on, and the token of each. Gives the next token's logits, a row for each."""


class Reading(NamedTuple):
    log_chance: float = 0.0
    tokens: tuple[int, ...] = ()
    """The last is END, unless the model ran on."""
    chances: tuple[float, ...] = ()


def likeliest(advance: Advance, beams: int, least_tokens: int, most_tokens: int) -> Reading:
    """It follows so many readings at once. With one, a wrong start to a long word breaks it into short ones."""
    going, ended, rows = [Reading()], list[Reading](), [0]
    for step in range(most_tokens):
        logits = advance(rows, [one.tokens[-1] if step else _START for one in going])
        if step < least_tokens:
            logits[:, END] = -np.inf
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        totals = (logits + np.array([one.log_chance for one in going])[:, None]).ravel()
        best = np.argpartition(-totals, 2 * beams)[: 2 * beams]  # Half of them at most are ends.
        before, going, rows = going, [], []
        for rank, at in enumerate(best[np.argsort(-totals[best])].tolist()):
            row, token = divmod(at, logits.shape[1])
            _, tokens, chances = before[row]
            longer = Reading(float(totals[at]), (*tokens, token), (*chances, math.exp(logits[row, token])))
            if token == END and rank < beams:
                ended.append(longer)
            elif token != END and len(going) < beams:
                going.append(longer)
                rows.append(row)
        if ended and (len(ended) >= beams or max(ended).log_chance >= going[0].log_chance):
            return max(ended)
    return max(ended + going)
