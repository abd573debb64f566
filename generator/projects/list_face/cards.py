"""The cards, backs and box of a list that has the built-in face."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from generator.components.colours import NIGHT
from generator.components.edition import FIRM, Edition
from generator.components.ornaments.emblems import emblem
from generator.components.ornaments.tilework import border, card_back, girih
from generator.components.parts import SAFE, Piece, Sheets, Stack
from generator.components.pictures import finished_picture, logo_of
from generator.components.tuck_box import FRAME, BoxArt, headline, ornament, tuck_box
from generator.design.model import Design
from generator.errors import Source
from generator.geometry.plane import Rect, Size, at
from generator.projects.list_face.fronts import Letterer, framed_face, picture_face, text_panel, title_ink
from generator.projects.lists.model import ANY_LANGUAGE, WAGER_VALUE, Back, ListedCard, ListedDeck
from generator.projects.model import CardList, PieceSet, Project
from generator.projects.translated import Borrowings
from generator.read.markdown.model import RichText, words_of
from generator.scene.nodes import Node, Shape, Use
from generator.scene.pages import Face
from generator.scene.paths import rectangle
from generator.scene.typeset import fits
from generator.text.locale import Phrase

_LABEL_PT = 20.0


def cards(edition: Edition[CardList]) -> Stack:
    piece = edition.design.pieces["cards"]
    listed = listed_pieces(edition, piece)
    pieces = [copy for entry in piece.entries for copy in [listed[entry.row]] * entry.count]
    return Stack(edition.options.card, pieces, is_deck=True)


def listed_pieces(edition: Edition[Project], piece: PieceSet) -> dict[int, Piece]:
    """Each card with the built-in face, by its row."""
    if not (deck := piece.listed):
        return {}
    letterer = Letterer(edition, deck)
    backs = {card.back.number: card.back for card in deck.cards}
    drawn = {number: partial(_back, letterer, its_back) for number, its_back in backs.items()}
    # A list that names no language is the same in every edition, which needs no saying.
    if any(lang for _, lang in deck.headers):
        edition.report(*_borrowed(deck, edition.lang).findings(piece.name, edition.design, edition.lang))
    pieces = {}
    for card in deck.cards:
        front, stack = partial(_front, letterer, card), f"back-{card.back.number}"
        title = partial(_display_name, letterer, card)
        pieces[card.row] = Piece(card.name, front, drawn[card.back.number], stack, card.aliases, title)
    return pieces


def _borrowed(deck: ListedDeck, langs: str) -> Borrowings:
    """The words that an edition takes from another language's column."""
    borrowed = Borrowings()
    for card in deck.cards:
        worded = {"title": card.title, "text": card.text, "back": card.back.label}
        cells = {k: {c: "".join(map(words_of, t)) for c, t in texts.items()} for k, texts in worded.items()}
        for kind, words in {**cells, "suit": card.own_suit}.items():
            shown = ANY_LANGUAGE if ANY_LANGUAGE in words else next(iter(words), ANY_LANGUAGE)
            cell = Source(deck.file, card.row, deck.headers.get((kind, shown), kind))
            borrowed.see(langs.split("+"), cell, words)
    return borrowed


def _display_name(letterer: Letterer, card: ListedCard) -> str:
    """Its title, or else its suit and value, or else its picture's name."""
    edition = letterer.edition
    words = [words_of(runs) for title in letterer.chosen(card.title)[:1] for runs in title]
    if card.suit and not words:
        value = edition.say("card_wager") if card.value == WAGER_VALUE else letterer.values(card)
        words = [edition.pick(card.suit.names, f"suits.{card.suit.key}.name")[0].text, value[0].text]
    words = words or [*letterer.chosen(card.own_suit)[:1], card.value and letterer.values(card)[0].text]
    return " ".join(" ".join(words).split()) or (card.picture.path.stem if card.picture else "")


def _front(letterer: Letterer, card: ListedCard) -> Face:
    expected = [
        *_words(letterer, card.row, "title", card.title),
        *_words(letterer, card.row, "text", card.text),
    ]
    expected += [(letterer.cell(card.row, "suit"), name) for name in letterer.chosen(card.own_suit)]
    if card.value and not (card.suit and card.value == WAGER_VALUE):
        expected.append((letterer.cell(card.row, "value"), card.value))
    return replace((picture_face if card.picture else framed_face)(letterer, card), expected_text=expected)


def _back(letterer: Letterer, listed: Back) -> Face:
    options, line_art = letterer.edition.options, letterer.edition.line_art
    trim, ground = Rect(0, 0, *options.card), listed.colour or NIGHT
    nodes: list[Node]
    if listed.picture:
        cell = letterer.cell(listed.row, "back")
        picture = finished_picture(letterer.edition, listed.picture, trim.size, cell, is_back=True)
        nodes = [border(trim.size, "#ffffff"), picture]
    elif not listed.colour:
        nodes = list(usual_back(letterer.edition, trim.size).nodes)
    else:
        # All have one border, so that neither a stray cut nor a back that is added later marks a card.
        nodes = list(card_back(trim.size, ground, line_art, listed.device, rim=NIGHT).nodes)
    if labels := letterer.chosen(listed.label):
        scale, size = letterer.scale, _LABEL_PT * letterer.type_scale
        width = min(trim.width - 2 * SAFE - 0.2, 0.66 * trim.width + 2 * scale)
        height = min(0.5 * trim.height, letterer.title_height(labels, size, width) + 2 * scale)
        box = Rect.around(*trim.centre, width, height)
        nodes.append(text_panel(box.inset(-3 * scale, -2.5 * scale), scale, line_art))
        nodes.append(letterer.title(labels, box, size, title_ink(ground), letterer.cell(listed.row, "back")))
    return Face(trim.size, nodes, list(_words(letterer, listed.row, "back", listed.label)))


def usual_back(edition: Edition[Design], size: Size) -> Face:
    """Ours, or that of the built-in deck that its cards may be shuffled into."""
    if isinstance(edition.design, Project) and edition.design.added_to:
        host, draw_back = edition.design.added_to
        return draw_back(Edition(host, edition.options, edition.lang).varied(card=size))
    return card_back(size, NIGHT, edition.line_art)


def _words(
    letterer: Letterer, row: int, kind: str, texts: Mapping[str, RichText]
) -> Iterator[tuple[Source, str]]:
    for text in letterer.chosen(texts):
        yield letterer.cell(row, kind), "".join(map(words_of, text))


def box(edition: Edition[CardList]) -> Sheets:
    """In the colour of the first card's back."""
    cards = edition.design.cards
    emblems = dict.fromkeys(card.suit.emblem for card in cards if card.suit)
    return titled_box(edition, sum(card.count for card in cards), cards[0].back.colour or NIGHT, emblems)


def titled_box(
    edition: Edition[Design],
    count: int,
    ground: str,
    emblems: Iterable[str] = (),
    small_print: Sequence[list[Phrase]] = (),
    front: Callable[[Size], Sequence[Node]] | None = None,
) -> Sheets:
    """A box for `count` cards. Its usual front is `box_title` on a pattern of the colour `ground`."""
    art = BoxArt(
        front or partial(_cover, edition, ground),
        ground,
        edition.say("box_title"),
        edition.say("box_cards", cards=count),
        emblems=[emblem(name, ornament(ground)) for name in emblems],
        small_print=small_print,
    )
    return tuck_box(edition, count, art)


def _cover(edition: Edition[Design], ground: str, size: Size) -> list[Node]:
    frame = Rect(0, 0, *size).inset(min(FRAME, size[0] / 20))
    label = Rect.around(*frame.centre, 0.86 * frame.width, 0.36 * frame.height)
    scale = min(size) / 65
    title = headline(
        edition, edition.say("box_title"), label.inset(3.5 * scale), 28 * scale, title_ink(ground)
    )
    plates = []
    if logo := logo_of(edition):
        foot = Rect.between(label.x, label.bottom, label.right, frame.bottom).inset(0, 0.06 * frame.height)
        plate = Rect.around(*foot.centre, *logo.plate_size(foot.size))
        plates.append(logo.plate(plate, ornament(ground), FIRM))
    return [
        Use(girih(frame.size, ground, edition.line_art), at(frame.x, frame.y)),
        Shape(rectangle(frame), stroke=ornament(ground), width=FIRM),
        # The title may be only a file's name, which is no reason to refuse a small box.
        *([text_panel(label, scale, edition.line_art), title] if fits(title) else []),
        *plates,
    ]
