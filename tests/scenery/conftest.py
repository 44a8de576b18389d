import pytest


@pytest.fixture
def slide_cache(tmp_path, monkeypatch):
    """Where converted decks go. It starts empty."""
    monkeypatch.setenv("AFFECT_STAGE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "slides"


@pytest.fixture
def refusal(slide_cache):
    """The message with which a source is refused, having checked that it is one line and that nothing is left."""
    from affect_stage.base.errors import InputError
    from affect_stage.scenery.slides.deck import open_deck

    def refusal(source):
        before = set(slide_cache.glob("*"))
        with pytest.raises(InputError) as caught:
            open_deck(str(source))
        assert set(slide_cache.glob("*")) <= before
        assert str(caught.value).startswith(str(source)) and "\n" not in str(caught.value)
        return str(caught.value)

    return refusal
