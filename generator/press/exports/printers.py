"""One image a card for The Game Crafter and MakePlayingCards, whose cards are cut in inches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PIL import Image

from generator.components.edition import Edition
from generator.components.parts import Part, Stack
from generator.design.model import Design
from generator.design.options import CARDS, Options
from generator.errors import PrintplayError
from generator.geometry.plane import MM_PER_INCH, Size, is_near
from generator.press.exports.images import Draw, FaceWriter
from generator.press.folder import Staged

DPI = 300
#: What each printer adds to the cut size for bleed, both sides together, in pixels.
BLEED_PIXELS = {"gamecrafter": 75, "mpc": 72}
CUT_PIXELS = {"poker": (750, 1050), "bridge": (675, 1050), "mini": (525, 750), "tarot": (825, 1425)}
#: The printers keep text 1/8 inch inside the cut, and our cards 3 mm, so ours are drawn this much smaller.
_SAFETY_MM = 0.175
_MM_PER_PIXEL = MM_PER_INCH / DPI
#: A deck is of a named size if it is this near to ours or to the printers', in mm.
_SAME_CARD_MM = 0.6


def with_their_bleed(service: str, options: Options) -> Options:
    bleed = BLEED_PIXELS[service] * _MM_PER_PIXEL / 2 + _SAFETY_MM
    return replace(options, bleed=bleed, cut_allowance=_SAFETY_MM, dpi=DPI)


def at_their_size(service: str, name: str, draw: Draw, edition: Edition[Design]) -> Draw:
    """`draw`, for the printers' card of the deck's size. `edition` is as the user asked for it."""
    deck = draw(edition)
    assert isinstance(deck, Stack)
    if deck.pieces[0].front().outline:
        raise PrintplayError("exports.not_oblong", deck=name, service=service)
    for size_name, pixels in CUT_PIXELS.items():
        across, down = (side * _MM_PER_PIXEL for side in pixels)
        ours, theirs = CARDS[size_name], (across, down)
        if any(is_near(sorted(deck.size), size, _SAME_CARD_MM) for size in (ours, theirs)):
            card = across - 2 * _SAFETY_MM, down - 2 * _SAFETY_MM
            return partial(_drawn_at, card[::-1] if deck.size[0] > deck.size[1] else card, draw)
    sizes = {"width": deck.size[0], "height": deck.size[1], "choices": list(CUT_PIXELS)}
    raise PrintplayError("exports.no_such_size", deck=name, service=service, **sizes)


def _drawn_at(card: Size, draw: Draw, edition: Edition[Design]) -> Part:
    return draw(edition.varied(card=card))


class PrinterWriter(FaceWriter):
    def files(self) -> Iterator[Staged]:
        across, down = (round((side + 2 * self.options.bleed) / _MM_PER_PIXEL) for side in self.size)

        def upright(picture: Image.Image, turn: Image.Transpose) -> Image.Image:
            return picture.transpose(turn) if across > down else picture

        backs = {page: self.path(name) for page, name in self.backs(self.cards).items()}
        for path, picture in zip(backs.values(), self.pictures(list(backs), (across, down)), strict=True):
            # A back turns the other way, so that its top lies behind the top of a turned front.
            yield self.staged(path, upright(picture, Image.Transpose.ROTATE_90), side="back")
        digits = max(2, len(str(len(self.cards))))
        fronts = self.pictures([card.front for card in self.cards], (across, down))
        for number, (card, picture) in enumerate(zip(self.cards, fronts, strict=True), 1):
            path, back = self.path(f"{number:0{digits}}"), None if card.back is None else backs[card.back]
            front = upright(picture, Image.Transpose.ROTATE_270)
            yield self.staged(path, front, side="front", cards=[card.id], back=back)
