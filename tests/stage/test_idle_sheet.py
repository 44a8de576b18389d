import runpy
from pathlib import Path

import bpy
import numpy as np
import pytest
from PIL import Image

from affect_stage.base.errors import InputError

render_idle_sheet = runpy.run_path(Path(__file__).parents[2] / "tools/idle_sheet.py")["render_idle_sheet"]


@pytest.mark.parametrize("member", ["woman", "retriever"])
def test_the_sheet_shows_eight_figures_and_leaves_nothing_behind(member, tmp_path):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    render_idle_sheet(member, tmp_path / "idles.png", width=320)
    picture = np.array(Image.open(tmp_path / "idles.png").convert("L"), dtype=float)
    drawn = np.abs(picture - picture[0, 0]) > 30
    for row in np.array_split(drawn, 2):
        for cell in np.array_split(row, 4, axis=1):
            assert 0.05 < cell[: len(cell) * 4 // 5].mean() < 0.4
    assert (len(bpy.data.scenes), len(bpy.data.objects), len(bpy.data.actions)) == (1, 0, 0)


@pytest.mark.parametrize(("member", "file", "advice"), [("women", "a.png", "'woman'"), ("man", "a.mp4", r"\.png")])
def test_a_bad_request_says_how_to_mend_it(member, file, advice, tmp_path):
    with pytest.raises(InputError, match=advice):
        render_idle_sheet(member, tmp_path / file)
