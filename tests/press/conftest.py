import pytest


@pytest.fixture
def one_probe(monkeypatch):
    """`translate` lays a kit out under the usual options alone, which finds all of a project's own texts."""
    monkeypatch.setattr("generator.press.translating.PROBES", [{}])
    monkeypatch.setattr("generator.press.translating._USUAL_AND_TIGHT", [{}])
    monkeypatch.setattr("generator.press.translating._beside_the_kit", lambda *_: ())


@pytest.fixture
def small_textures(monkeypatch):
    """A table's images have a quarter of their pixels. Gives their longest side."""
    monkeypatch.setattr("generator.press.exports.tabletop.LARGEST_TEXTURE", 2048)
    return 2048
