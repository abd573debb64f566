"""The two-sided page that measures how far a printer puts backs from their fronts, for `--back-offset`.

The front has evenly spaced lines. On the back, each line is moved from its twin by the offset that
it is labelled with, so the one that the printer's error moves back into line names the remedy.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.components.colours import NIGHT
from generator.components.edition import FINE, FIRM, Edition
from generator.components.parts import SheetPage, Sheets
from generator.design.catalogue import (
    CALIBRATION,
    CALIBRATION_PREFIX,
    bundled_languages,
    calibration_messages,
)
from generator.design.languages import NO_MESSAGES_FILE
from generator.design.model import Design
from generator.design.options import Options
from generator.games.game import Game
from generator.geometry.paper import too_large
from generator.geometry.plane import Point, Rect
from generator.plurals import Wording
from generator.press.orders import Order, languages_for
from generator.press.run import Report, run
from generator.scene.nodes import Node, Shape
from generator.scene.pages import Face
from generator.scene.palette import INK, MUTED, mark
from generator.scene.paths import joined, line
from generator.scene.typeset import Paragraph, Span, Style
from generator.text.locale import Phrase, isolated
from generator.workers import Progress

#: The vernier's step, and the coarse scale's reach each way, in mm.
STEP, COARSE_REACH = 0.25, 10
_MOST_STEPS, _FEWEST_STEPS = 12, 6
#: The strip along the top and the left side that holds the scales, in mm.
_BAND = 38.0
_LABEL = Style(7)
_TITLE = Style(18, "display", mark(NIGHT))

PART = "page"


class Scale(NamedTuple):
    """Lines across one axis, as the back is read."""

    #: 0 for X, 1 for Y.
    axis: int
    #: The middle of the middle line.
    centre: Point

    def point(self, along: float, across: float) -> Point:
        x, y = self.centre
        return (x + across, y + along) if self.axis else (x + along, y + across)


def calibration_page(edition: Edition[Design]) -> Sheets:
    options = edition.options
    # The offset is the upright paper's, however the pages of a kit then lie.
    room = Rect(0, 0, *edition.room())
    free = Rect.between(_BAND, _BAND, room.right, room.bottom)
    steps = max((n for n in range(_MOST_STEPS + 1) if 2 * n * _pitch(n) + 10 <= min(free.size)), default=0)
    if steps < _FEWEST_STEPS or max(free.size) < 150:
        raise too_large((_BAND + 58, _BAND + 150), room.size)
    # A back that the printer turns head over heels is printed inverted, which reverses both axes.
    sign = -1 if options.flip == "short" else 1
    front, back = [], list[Node]()
    for axis, name in enumerate("XY"):
        fine = Scale(axis, (_BAND - 9, free.centre[1]) if axis else (free.centre[0], _BAND - 9))
        coarse = Scale(axis, fine.point(0, -18))
        for step in range(-steps, steps + 1):
            along, offset = step * _pitch(steps), options.back_offset[axis] + sign * step * STEP
            front.append((fine.point(along, 0), fine.point(along, 8)))
            back += _tick(edition, fine, along + step * STEP, offset, -3.0 - 3.2 * (step % 2 and not axis))
        front.append((coarse.point(0, 0), coarse.point(0, 7)))
        back += _coarse_ticks(
            edition, coarse._replace(centre=coarse.point(-sign * options.back_offset[axis], 0)), sign
        )
        back.append(
            edition.write(_latin(edition, name), Rect.around(*coarse.point(-17, 0), 7, 8), _TITLE, "centre")
        )
    seen_from_behind = joined(line(*((room.width - x, y) for x, y in ends)) for ends in front)
    words = free.inset(8, 6)
    front_nodes = [
        Shape(seen_from_behind, None, INK, FIRM),
        *_words(edition, words.mirrored(room), ["print", "turn"]),
    ]
    back += _words(edition, words, ["light", "read", "coarse", "use", "check"])
    return Sheets([SheetPage(Face(room.size, front_nodes)), SheetPage(Face(room.size, back))], two_sided=True)


def _pitch(steps: int) -> float:
    """Wider than the scale's whole range, so that no two lines can match at once."""
    return 2 * steps * STEP + 1


def _latin(edition: Edition[Design], text: str) -> list[Phrase]:
    """What is typed on the command line is the same in every language."""
    return [Phrase(isolated(text), edition.locales[0].language)]


def _tick(
    edition: Edition[Design], scale: Scale, along: float, offset: float, reach: float
) -> Iterator[Node]:
    yield Shape(line(scale.point(along, reach), scale.point(along, 3)), None, INK, FINE)
    box = Rect.around(*scale.point(along, reach - (5 if scale.axis else 1.8)), 9, 3)
    yield edition.write(
        _latin(edition, f"{round(offset, 2):zg}"), box, _LABEL, "right" if scale.axis else "centre"
    )


def _coarse_ticks(edition: Edition[Design], scale: Scale, sign: int) -> Iterator[Node]:
    for offset in range(-COARSE_REACH, COARSE_REACH + 1):
        if offset % 5:
            yield Shape(line(scale.point(sign * offset, 0), scale.point(sign * offset, 2)), None, MUTED, FINE)
        else:
            yield from _tick(edition, scale, sign * offset, offset, -1)


def _words(edition: Edition[Design], box: Rect, keys: list[str]) -> list[Node]:
    """The instructions, in each language one below the other."""
    command = isolated(f"printplay build --flip {edition.options.flip} --back-offset X,Y")
    nodes: list[Node] = []
    for locale, block in zip(edition.locales, box.rows(len(edition.locales), 4), strict=True):
        rtl, code = locale.language.rtl, locale.language.code
        values = {"edge": locale.say(f"edge_{edition.options.flip}"), "command": command}
        paragraphs = [Paragraph([Span(locale.say("title").text, _TITLE)], rtl, code)]
        for key in keys:
            lead = Span(locale.say(f"{key}_name").text + " ", Style(11, "bold"))
            words = Span(locale.say(key, **values).text, Style(11))
            paragraphs.append(Paragraph([lead, words], rtl, code, space_before=2.5))
        nodes.append(edition.typesetter.fit(paragraphs, block, "top", 7, keys[0]))
    return nodes


def print_calibration(
    options: Options, out: Path, progress: Progress | None = None, words: Design | None = None
) -> Report:
    """`words` is any design, whose languages, messages and fonts the page takes."""
    design = calibration_design(words)
    order = Order(Game(parts={PART: calibration_page}), design, languages_for(design, options))
    return run([order], options, out, progress=progress)


def calibration_design(design: Design | None = None) -> Design:
    page = Design(game="calibrate", templates=CALIBRATION, name="calibrate", languages=bundled_languages())
    if design is None:
        return page
    own, text, origins = calibration_messages("en"), dict[str, dict[str, Wording]](), {}
    for lang, messages in design.text.items():
        for given, wording in messages.items():
            if given not in own:  # Such as `title`, which in a design is its game's.
                key = given.removeprefix(CALIBRATION_PREFIX)
                text.setdefault(lang, {})[key] = wording
                if source := design.origins.get(f"text.{lang}.{given}"):
                    origins[f"text.{lang}.{key}"] = source
    # A test page is of use in English too, so it is never refused for a message.
    languages = {
        code: replace(known, fallback=known.fallback or "en") for code, known in design.languages.items()
    }
    findings = tuple(finding for finding in design.findings if finding.code == NO_MESSAGES_FILE)
    return replace(
        page, languages=languages, text=text, origins=origins, fonts=design.fonts, findings=findings
    )
