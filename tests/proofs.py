"""Pictures of drawings, as a PDF reader shows them."""

from PIL import ImageChops, ImageStat

from generator.checks.survey import Survey
from generator.components.edition import Edition
from generator.design.options import read_options
from generator.render.pdf import pdf_of
from generator.render.png import rasterise
from generator.scene.pages import Document, Page
from generator.targets import game_named, read_design

_DRAWN = {}


def part_of(game, part="cards", lang="en", changes=None, **options):
    design = read_design({"game": game, **(changes or {})}, game)
    return game_named(game).parts[part](Edition(design, read_options(**options), lang))


def shared_part(game, part="cards", lang="en", changes=None, **options):
    """As `part_of`, but drawn once for all the tests that only read it."""
    key = repr((game, part, lang, changes or {}, read_options(**options)))
    if key not in _DRAWN:
        _DRAWN[key] = part_of(game, part, lang, changes, **options)
    return _DRAWN[key]


def words_on(face):
    return " ".join(line.content for text, _, _ in Survey(face.nodes).lettering for line in text.lines)


def proof(nodes, size, ink="full", per_mm=2):
    pdf = pdf_of(Document("proof", "en", False, [Page(size, nodes)]), ink)
    (picture,) = rasterise(pdf, 25.4 * per_mm, tuple(round(side * per_mm) for side in size))
    return picture.convert("RGB")


def share_that_differs(first, second, by=40):
    """The share of pixels that differ by more than `by` out of 255."""
    difference = ImageChops.difference(first, second).convert("L")
    return sum(difference.histogram()[by + 1 :]) / (first.width * first.height)


def mean_colour(picture):
    return ImageStat.Stat(picture).mean
