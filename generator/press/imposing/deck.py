"""Reads the sources and their backs, and sends the deck to the press."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from generator.design.catalogue import bundled_languages
from generator.design.model import kit_name
from generator.design.options import CARD_SIDES_MM, CARDS, Options, choose, read_options
from generator.errors import PrintplayError, Source
from generator.findings import Findings
from generator.games.game import Game
from generator.geometry.paper import oriented
from generator.geometry.plane import Size, is_near
from generator.messages import first_few
from generator.press.formats import FormatWriter, WriterMaker
from generator.press.imposing import backs, sources, underlay
from generator.press.imposing.model import (
    BACKS,
    PdfCard,
    ReadyCard,
    ReadyDeck,
    ReadyFace,
    Request,
    Sides,
    doubt,
    is_pdf,
    note,
    read_pages,
    read_sheeting,
)
from generator.press.imposing.sheets import SAME_PAPER, ReadySheet, cards_on
from generator.press.orders import Order, languages_for, picked
from generator.press.run import Report, run
from generator.read.pictures import PictureFile, names_a_picture
from generator.workers import Progress

_LONGEST_TITLE = 80
#: In mm: cards of one deck differ by no more, and a border of less is no bleed.
_SAME_SIZE, _LEAST_BLEED = 1.0, 1.5
#: In mm: from three poker cards across, to Letter paper.
_SHEET_WIDTHS = range(185, 218)
#: In mm: a picture that is lower was meant for a smaller card.
_LEAST_POKER = 80


def read_request(
    sources: Path | Sequence[Path],
    back: Path | str | None = None,
    backs: str | None = None,
    grid: str | None = None,
    grid_margin: str | None = None,
    grid_gap: str | None = None,
    pages: str | None = None,
    **given: Any,
) -> tuple[Request, Options]:
    """From the command's options, as they were typed."""
    sources, back = (sources,) if isinstance(sources, Path) else tuple(sources), Path(back) if back else None
    if any(map(is_pdf, (*sources, back))):
        given["format"] = given.get("format") or "pdf"
    options, sheeting = read_options(**given), read_sheeting(grid, grid_margin, grid_gap)
    card = options.card if given.get("card") else None
    backs = None if backs is None else choose("--backs", backs, BACKS)
    return Request(sources, back, backs, sheeting, card, read_pages(pages)), options


def impose(
    request: Request,
    options: Options,
    out: Path,
    lang: str = "en",
    strict: bool = False,
    force: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Pages are labelled in the languages of `options`, or else in the PDF's own, or else in `lang`."""
    paths = [path for path in (*request.sources, request.back) if path]
    for path in paths:
        if not path.exists():
            raise PrintplayError("design.no_file", file=path)
        if not (path.is_dir() or names_a_picture(path.name)):
            raise PrintplayError("impose.not_a_source", file=path)
    if request.pages and not any(map(is_pdf, request.sources)):
        raise PrintplayError("impose.pages_need_pdf")
    writer: WriterMaker = FormatWriter
    if any(map(is_pdf, paths)):
        _refuse_recolouring(options)
        writer = underlay.UnderlayWriter
    with TemporaryDirectory(prefix="printplay-") as scratch:
        deck = _deck(request, options.picture_bleed, Path(scratch))
        first = deck.cards[0].front
        own = first.page.lang if isinstance(first, PdfCard) and first.page.lang in deck.languages else lang
        options = replace(options, card=deck.size, lang=options.lang or (own,))
        if options.layout == "backs" and not any(card.back for card in deck.cards):
            raise PrintplayError("impose.needs_backs")
        order = Order(Game[ReadyDeck](parts={"cards": underlay.cards}), deck, languages_for(deck, options))
        picked([[card.name] for card in deck.cards], options.only, strict=True)
        return run([order], options, out, strict=strict, force=force, writer=writer, progress=progress)


def _refuse_recolouring(options: Options) -> None:
    if options.cmyk:
        option = "--pdfx" if options.pdfx else "--icc" if options.icc else "--cmyk"
        raise PrintplayError("impose.not_separated", option=option)
    if options.ink != "full":
        raise PrintplayError("impose.not_recoloured", ink=options.ink)
    if "svg" in options.format:
        raise PrintplayError("impose.no_svg")


def _deck(request: Request, bleed: float | None, scratch: Path) -> ReadyDeck:
    findings, source = Findings(), request.sources[0].resolve()
    sides, size = _cards(request, bleed, scratch, findings)
    if not sides:
        raise PrintplayError("impose.all_empty", file=request.sources[0])
    if bare := sum(not back for _, back in sides):
        key = "no_backs" if bare == len(sides) else "some_backs"
        is_slip = request.back or (key == "some_backs" and request.sources[1:])
        findings.add((doubt if is_slip else note)(source, key, count=bare))
    cards = [
        ReadyCard(
            f"card-{number}" if request.sheeting or isinstance(front, PdfCard) else sources.card_name(front),
            front,
            back,
        )
        for number, (front, back) in enumerate(sides, 1)
    ]
    size = request.card or size or _size([front for front, _ in sides], request, bleed, findings)
    # The dot in a folder's name starts no ending.
    name, first = kit_name(source if source.is_file() else Path(f"{source.name}.d")), cards[0].front
    title = (first.page.own_title or "").rpartition(" (")[0] if isinstance(first, PdfCard) else ""
    if guessed := sources.bled_by_chance([front for front, _ in sides], size) if bleed is None else []:
        findings.add(doubt(source, "may_lack_bleed", pictures=first_few(guessed)))
    languages = bundled_languages()
    return ReadyDeck(
        game="impose",
        templates="games/custom",
        name=name,
        made_from=(*request.sources, request.pages),
        languages=languages,
        text={code: {"title": (title or name.replace("_", " "))[:_LONGEST_TITLE]} for code in languages},
        # A title that was read from the source is not missed on pages that have no label.
        origins={f"text.{code}.title": Source(str(source)) for code in languages if title},
        message_files=(source, *request.sources, *filter(None, [request.back])),
        size=size,
        cards=tuple(cards),
        findings=tuple(findings),
    )


def _cards(
    request: Request, bleed: float | None, scratch: Path, findings: Findings
) -> tuple[list[Sides], Size | None]:
    """With their size, if pictures of sheets tell it."""
    groups = list(_sources(request, None if request.sheeting else bleed, findings))
    if request.backs:
        sides = backs.in_turn(groups, request, findings)
        fronts = [front.name for front, _ in sides if isinstance(front, PictureFile)]
        if request.backs != "none" and (named := list(filter(backs.says_back, fronts))):
            findings.add(doubt(request.sources[0], "backs_as_fronts", pictures=first_few(named)))
    else:
        sides = [pair for faces in groups for pair in _paired(faces, request, findings)]
    if not sides:
        raise PrintplayError("impose.no_pictures", folder=request.sources[0])
    # A shell turns `--back backs/*.png` into one back and more sources.
    strays = [path for path in request.sources[1:] if request.back and path.parent == request.back.parent]
    strays = strays if strays and backs.says_back(strays[0].parent.name) else []
    others = (path for path in request.sources if request.sources[1:] and not request.backs)
    if strays := strays or [p for p in others if backs.is_back_name(p.name) and (p.is_dir() or is_pdf(p))]:
        findings.add(doubt(strays[0].parent, "may_be_backs", pictures=first_few([p.name for p in strays])))
    given = _faces_of(request.back, request._replace(pages=()), bleed, findings) if request.back else ()
    size = None
    if request.sheeting:
        if request.back and any(_is_same_paper(front, given[0]) for front, _ in sides):
            sides, given = backs.with_backs(sides, given, request.back, findings), ()
        sides, size = _cut_from_sheets(sides, request, scratch, findings)
    elif not request.card:
        sides = [pair for _, own in groupby(sides, _source_of) for pair in _of_one_size(list(own), findings)]
    return backs.with_backs(sides, given, request.back, findings) if given and request.back else sides, size


def _sources(request: Request, bleed: float | None, findings: Findings) -> Iterator[Sequence[ReadyFace]]:
    """The faces of each PDF, each folder, and each run of single pictures."""
    for is_single, paths in groupby(request.sources, lambda path: not (path.is_dir() or is_pdf(path))):
        groups = [_faces_of(path, request, bleed, findings) for path in paths]
        for faces in [[face for (face,) in groups]] if is_single else groups:
            if kept := [
                f for f in faces if isinstance(f, PdfCard) or not sources.is_copy_of(f, request.back)
            ]:
                yield kept


def _faces_of(path: Path, request: Request, bleed: float | None, findings: Findings) -> Sequence[ReadyFace]:
    if is_pdf(path):
        return sources.page_cards(path, request.pages, bleed, findings)
    return sources.pictures_in(path, request, findings) if path.is_dir() else [sources.one_picture(path)]


def _paired(faces: Sequence[ReadyFace], request: Request, findings: Findings) -> list[Sides]:
    if pages := [face for face in faces if isinstance(face, PdfCard)]:
        return backs.by_pattern(pages, request, findings)
    return backs.by_name([face for face in faces if isinstance(face, PictureFile)], request, findings)


def _source_of(sides: Sides) -> Path:
    front = sides[0]
    return front.page.file if isinstance(front, PdfCard) else front.path.parent


def _is_same_paper(front: ReadyFace, back: ReadyFace) -> bool:
    """Whether the back of a sheet is a sheet too, and not one card's."""
    first, second = (
        face.page.size if isinstance(face, PdfCard) else sources.stated_size(face) or face.size
        for face in (front, back)
    )
    return is_near(first, second, SAME_PAPER)


def _cut_from_sheets(
    sheets: Sequence[Sides], request: Request, scratch: Path, findings: Findings
) -> tuple[list[Sides], Size | None]:
    # A front and its back are remembered.
    pictures, cards, sizes = lru_cache(2)(sources.page_picture), [], []

    @cache
    def sheet(face: ReadyFace) -> ReadySheet:
        if isinstance(face, PdfCard):
            return sources.page_sheet(face.page, pictures)
        return sources.picture_sheet(face, request, scratch)

    for _, own in groupby(sheets, _source_of):
        pairs = [
            (sheet(front), sheet(back) if back and _is_same_paper(front, back) else back)
            for front, back in own
        ]
        cut, size = cards_on(pairs, request, findings)
        cards += cut
        sizes.append(size)
    first = sheets[0][0]
    return cards, sizes[0] if isinstance(first, PictureFile) and sources.stated_size(first) else None


def _of_one_size(sides: Sequence[Sides], findings: Findings) -> Sequence[Sides]:
    """Without a PDF's pages of an odd size, such as a cover. In a tie, the cards are the smaller."""
    pages = [front for front, _ in sides if isinstance(front, PdfCard)]
    if not pages:
        return sides
    counts = Counter(oriented(page.trim.size) for page in pages)
    usual = max(sorted(counts), key=counts.__getitem__)
    odd = {page: None for page in pages if not is_near(oriented(page.trim.size), usual, _SAME_SIZE)}
    if odd:
        numbers = first_few([page.page.number for page in odd])
        findings.add(doubt(pages[0].page.file, "other_size", pages=numbers, width=usual[0], height=usual[1]))
    return [pair for pair in sides if pair[0] not in odd]


def _size(fronts: Sequence[ReadyFace], request: Request, bleed: float | None, findings: Findings) -> Size:
    source, pages = request.sources[0], [front for front in fronts if isinstance(front, PdfCard)]
    if not pages:
        pictures = [front for front in fronts if isinstance(front, PictureFile)]
        known = {sources.size_of(picture, bleed) for picture in pictures}
        if sheets := [
            one.name for one in pictures if int(min(sources.stated_size(one) or [0])) in _SHEET_WIDTHS
        ]:
            findings.add(doubt(source, "may_be_sheets", pictures=first_few(sheets)))
        elif known == {None} and (stated := sources.stated_size(pictures[0])) and max(stated) < _LEAST_POKER:
            findings.add(doubt(source, "states_size", width=round(stated[0], 1), height=round(stated[1], 1)))
        size = (known.pop() if len(known) == 1 else None) or CARDS["poker"]
        findings.add(note(source, "picture_size", width=size[0], height=size[1]))
        return size
    first = pages[0]
    width, height = size = round(first.trim.width, 2), round(first.trim.height, 2)
    for front in pages:
        if not is_near(oriented(front.trim.size), oriented(size), _SAME_SIZE):
            sizes = {"across": front.trim.width, "down": front.trim.height, "width": width, "height": height}
            raise PrintplayError("impose.sizes_differ", file=front.page.file, page=front.page.number, **sizes)
    if min(size) < CARD_SIDES_MM[0] / 2:
        raise PrintplayError("impose.too_small", file=source, width=width, height=height)
    is_cut = bool(first.page.trim) or first.art != first.trim or bleed is not None
    inside = [
        name for name, card in CARDS.items() if (underlay.border(oriented(size), card) or 0) >= _LEAST_BLEED
    ]
    if inside and not is_cut:
        findings.add(doubt(first.page.file, "may_have_bleed", width=width, height=height, card=inside[0]))
    elif not request.sheeting:
        findings.add(
            note(first.page.file, "trim_size" if is_cut else "page_is_card", width=width, height=height)
        )
    return size
