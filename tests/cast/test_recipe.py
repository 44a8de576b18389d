import pytest

from affect_stage.base.errors import InputError
from affect_stage.cast.recipe import read_recipe
from affect_stage.cast.roster import EXTRAS, OUTFITS, PEOPLE, ROSTER


@pytest.mark.parametrize("name", ROSTER)
def test_everybody_has_every_outfit_with_the_default_first(name):
    assert tuple(read_recipe(PEOPLE / f"{name}.toml").outfits) == OUTFITS


@pytest.mark.parametrize("name", EXTRAS)
def test_an_extra_has_one_outfit_and_is_not_in_the_roster(name):
    assert tuple(read_recipe(PEOPLE / f"{name}.toml").outfits) == OUTFITS[:1]
    assert name not in ROSTER


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [("[formal.", "[evening.", r"Add \[formal.top\]"), ("[formal.shoes]", "[formal.boots]", "key 'boots'")],
)
def test_a_faulty_outfit_names_the_file_and_the_fix(write, right, wrong, advice):
    path = write((PEOPLE / "man.toml").read_text("utf-8").replace(right, wrong), "somebody.toml")
    with pytest.raises(InputError, match=f"somebody.toml.*{advice}"):
        read_recipe(path)
