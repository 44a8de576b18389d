from itertools import pairwise

import numpy as np
import pytest

from affect_stage.emotion_model.mood import AXES
from affect_stage.study.questionnaires.figures import draw_figure


@pytest.mark.parametrize("axis", AXES)
def test_a_figure_follows_its_value_by_small_steps(axis):
    figures = [draw_figure(axis, step / 10, 48) for step in range(-10, 11)]
    steps = [np.abs(after - before).mean() for before, after in pairwise(figures)]
    assert min(steps) > 0 and max(steps) < np.abs(figures[-1] - figures[0]).mean() / 2
