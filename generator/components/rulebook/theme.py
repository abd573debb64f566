"""A rulebook's look: its colours, and the title band, running head and folio in them. Lengths are in mm."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT, TERRACOTTA
from generator.components.edition import FINE, FIRM, HAIRLINE, Edition
from generator.components.pictures import logo_beside
from generator.design.model import Design
from generator.geometry.plane import Rect, at
from generator.scene.nodes import Node
from generator.scene.palette import ON_DARK, field, mark, on_field
from generator.scene.paths import Path, joined, rectangle, star
from generator.scene.typeset import Align, Style
from generator.text.locale import Phrase

#: Draws the art of a title band in a box, and says where the title goes and how it is aligned.
Cover = Callable[[Edition[Any], Rect], tuple[list[Node], Rect, Align]]

#: The height of the running head.
HEAD = 9.0
_CORNER = 3.0
#: A band is low when it is this many times as wide as it is tall.
_LOW_BAND = 2.45
#: A title's box this many times as wide as it is tall has the other words beside the title.
_STRIP_SHAPE = 5.0
_LOWEST_STRIP = 12.0
_FOLIO_WIDTH = 8.0
#: In characters.
_SHORT_TITLE = 16


class Theme(NamedTuple):
    #: Headings, the title band and the heads of tables.
    dark: str
    #: Subheadings, step numbers and the edge of a box.
    accent: str
    #: The ground of figures and boxes.
    pale: str
    #: Rules and ornaments.
    ornament: str
    #: Stands before each heading, in a square of side 1 around the origin.
    fleuron: Path


EXPEDITIONS = Theme(NIGHT, TERRACOTTA, IVORY, GOLD, star(0, 0, 0.5, 0.36, 8))


def title_strip(band: Rect) -> tuple[Rect, Rect] | None:
    """For a band too low for a centred title: a strip for all its words, and a box above for the art."""
    if band.width < _LOW_BAND * band.height:
        return None
    return band.inset(7, 3.6).cut_bottom(max(_LOWEST_STRIP, 0.21 * band.height), 3)


def title_band(
    edition: Edition[Design], theme: Theme, cover: Cover, band: Rect, key: str, facts: Mapping[str, object]
) -> list[Node]:
    art, box, align = cover(edition, band)
    subtitle = edition.say(key, **facts)
    ground = edition.panel(
        rectangle(band.inset(FIRM / 2), _CORNER), field(theme.dark), mark(theme.dark), FIRM
    )
    small, name = min(11.0, max(8.0, band.width / 17)), edition.say("title")
    display = Style(band.width / 4, "display", ON_DARK, leading=0.7)
    finding, beside = edition.credit(" "), align
    if align == "centre":
        credit, box = box.cut_bottom(0.5 * small)
        tagline, title = box.cut_bottom(0.7 * small)
    elif box.width > _STRIP_SHAPE * box.height:
        title, box = box.cut_side(0.48 * box.width, 3, right=edition.rtl)
        credit, tagline = Rect.around(*box.centre, box.width, _LOWEST_STRIP).cut_bottom(0.45 * _LOWEST_STRIP)
        small, beside = small - 1, "end"
    else:
        credit, box = box.cut_bottom(0.85 * small, 1.5)
        tagline, title = box.cut_bottom(1.1 * small, 3)
        finding, name = edition.credit("\n"), [*map(_over_subtitle, name)]
    return [
        ground,
        *art,
        edition.write(name, title, display, align, "ink", smallest=10),
        edition.write(
            subtitle,
            tagline,
            Style(small + 1, "bold", on_field(theme.ornament), leading=0.9),
            beside,
            smallest=6,
        ),
        edition.write(finding, credit, Style(small - 2, colour=ON_DARK), beside, smallest=6),
    ]


def _over_subtitle(title: Phrase) -> Phrase:
    """A short title breaks only at its colon, if it has one."""
    main, colon, subtitle = title.text.partition(": ")
    if not colon or len(main) > _SHORT_TITLE:
        return title
    return title._replace(text=main.replace(" ", "\u00a0") + ":\n" + subtitle)


def running_head(edition: Edition[Design], theme: Theme, head: Rect) -> list[Node]:
    logo, head = logo_beside(edition, head, head.width / 5, right=not edition.rtl)
    strip = edition.panel(rectangle(head.inset(FINE / 2), 2), field(theme.dark), mark(theme.dark))
    title, ornaments, part = head.inset(4, 0.8).columns((3, 1, 3), rtl=edition.rtl)
    x, y = ornaments.centre
    fleurons = joined(
        theme.fleuron.transformed(at(x + 5.5 * step, y, 2.6 if step else 4.4)) for step in (-1, 0, 1)
    )
    display = Style(13, "display", ON_DARK)
    return [
        strip,
        edition.panel(fleurons, field(theme.ornament), mark(theme.accent)),
        edition.write(edition.say("title"), title, display, "start", "ink", smallest=6),
        edition.write(edition.say("rules_running_head"), part, Style(9, "bold", ON_DARK), "end", smallest=6),
        *logo,
    ]


def folio(edition: Edition[Design], theme: Theme, number: int, foot: Rect) -> list[Node]:
    """The page's number, between two ornaments."""
    x, y = foot.centre
    fleurons = joined(
        theme.fleuron.transformed(at(x + side * _FOLIO_WIDTH * 0.7, y, 1.8)) for side in (-1, 1)
    )
    box = Rect.around(x, y, _FOLIO_WIDTH, foot.height)
    return [
        edition.panel(fleurons, field(theme.ornament), mark(theme.accent), HAIRLINE),
        edition.write(edition.number(number), box, Style(9, "bold", mark(theme.dark)), "centre", "ink"),
    ]
