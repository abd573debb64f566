"""A user's PDFs and pictures: as cards, or as sheets to cut cards from. Reading a PDF is `bounded`."""

import io
import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from filecmp import cmp as has_same_bytes
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import pairwise
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any, cast

import pypdfium2
from natsort import natsorted, ns
from PIL import Image, ImageOps
from pypdf import PageObject, PdfReader
from pypdf.errors import DependencyError

from generator.bounded import bounded
from generator.checks.fingerprints import digest
from generator.components.pictures import USUAL_DPI, framing_of
from generator.design.options import CARD_SIDES_MM, CARDS
from generator.errors import PrintplayError, Source
from generator.findings import Findings
from generator.geometry.plane import MM_PER_INCH, MM_PER_POINT, Rect, Size, Transform, box_of, turned_into
from generator.messages import first_few
from generator.press.imposing.model import (
    SAME_CARD_MM,
    PdfCard,
    PdfPage,
    ReadyFace,
    Request,
    doubt,
    is_pdf,
    note,
)
from generator.press.imposing.sheets import LOOK_DPI, ReadySheet, pixel_box
from generator.press.pages import rim_points
from generator.read.colour import eight_bit
from generator.read.pictures import PictureFile, PictureFiles, names_a_picture, opened
from generator.read.text import read_bytes
from generator.render.png import rasterise
from generator.scene.palette import Rgb

LARGEST_PDF_MB, MOST_PAGES = 500, 2000
_FLIPS = {"/DuplexFlipLongEdge": "long", "/DuplexFlipShortEdge": "short"}
#: Annotations that draw nothing, and the flags of one that a viewer prints or hides.
_UNSEEN, _PRINTED, _HIDDEN = ("/Link", "/Popup"), 4, 2
#: A TrimBox that is no further than this inside the page, in mm, was written by default.
_SAME_BOX = 0.01
#: A letter that loses no more, in mm, can still be read.
_SLIVER = 0.35
#: The modules of pypdf that warn of lost content. The others warn of slips that they have mended.
_LOSSES = ("pypdf.filters",)
#: What lies beside finished pictures, and is no card.
_WORKING_FILES = (".pdf", ".psd", ".xcf", ".eps")
#: The preview keeps older versions in this folder.
REPLACED = "replaced"
_SKIPPED = ("thumbs.db", "desktop.ini", REPLACED)
#: As against `.45 Colt.png`.
_DOT_FILE = re.compile(r"\.(?![\d.])")
_SIDE_SUFFIX = re.compile(r"(^|[-_ .])(back|پشت|front|face|رو)$", re.IGNORECASE)
#: A picture that states less has a screen's density, which says nothing of its size.
_LEAST_DPI = 100
#: In mm. With more, a picture is as likely a larger card with none.
_WIDEST_GUESSED_BLEED = 4
#: The share of a poker card's picture that such a bleed leaves.
_LEAST_INSIDE = 0.87


def page_cards(
    path: Path, ranges: Sequence[tuple[int, int | None]], bleed: float | None, findings: Findings
) -> list[PdfCard]:
    """Each page in `ranges`, or every page, as one side. `bleed` is that of pages which have no TrimBox."""
    pages = bounded(path.name, _read_pages, path, ranges)
    if annotated := [page.number for page in pages if page.is_annotated]:
        findings.add(replace(doubt(path, "annotated", pages=first_few(annotated)), code="left-out"))
    cards = []
    for page in pages:
        trim = page.trim or page.art.inset(min(bleed or 0, min(page.art.size) / 3))
        cards.append(
            PdfCard(page, trim, page.art, *_seen(page, page_picture(page, LOOK_DPI), page.art, trim))
        )
    return cards


def page_sheet(page: PdfPage, picture: Callable[[PdfPage, float], Image.Image]) -> ReadySheet:
    def cut(trim: Rect, bleed: float, quarters: int) -> PdfCard:
        return PdfCard(
            page, trim, trim.inset(-bleed), *_seen(page, picture(page, LOOK_DPI), trim, trim), quarters
        )

    letters = partial(bounded, page.file.name, _letters, page)
    return ReadySheet(page.file, page.number, page.size, partial(picture, page), cut, letters, page.flip)


def has_text_near_edge(card: PdfCard, reach: float) -> bool:
    """Whether a letter lies within so many mm of its edge."""
    letters, inside = bounded(card.page.file.name, _letters, card.page), card.trim.inset(reach)
    return any(one.width and one.overlap(card.trim) and one.excess(inside) > _SLIVER for one in letters)


def page_picture(page: PdfPage, dpi: float) -> Image.Image:
    return bounded(page.file.name, _rasterised, page, dpi)


def _rasterised(page: PdfPage, dpi: float) -> Image.Image:
    with reading(page.file):
        (picture,) = rasterise(page.file, dpi, pages=[page.number - 1])
    return picture


def _letters(page: PdfPage) -> list[Rect]:
    with reading(page.file), closing(pypdfium2.PdfDocument(page.file)) as document:
        text = document[page.number - 1].get_textpage()
        return [page.upright.rect(Rect.between(*text.get_charbox(n))) for n in range(text.count_chars())]


def _seen(page: PdfPage, picture: Image.Image, art: Rect, trim: Rect) -> tuple[str, tuple[Rgb, ...]]:
    """A card's `look` and `rim`."""
    dots = (picture.crop(pixel_box(picture, page.size, Rect.around(x, y, 1, 1))) for x, y in rim_points(trim))
    rim = tuple(cast(Rgb, dot.resize((1, 1)).getpixel((0, 0))) for dot in dots)
    return digest(picture.crop(pixel_box(picture, page.size, art)).tobytes()), rim


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns a failure into an error that names the file. pypdf only logs that a stream is damaged."""
    log, heard = logging.getLogger("pypdf"), BufferingHandler(capacity=2**31)
    log.addHandler(heard)
    try:
        yield
    except (PrintplayError, MemoryError, OSError):
        raise
    except DependencyError as error:
        raise PrintplayError("impose.locked", file=path) from error
    except Exception as error:  # A damaged file fails in many ways.
        raise PrintplayError("impose.damaged", file=path) from error
    finally:
        log.removeHandler(heard)
    if any(record.name in _LOSSES for record in heard.buffer):
        raise PrintplayError("impose.damaged", file=path)


def reader_of(path: Path) -> PdfReader:
    reader = PdfReader(io.BytesIO(read_bytes(path, LARGEST_PDF_MB)))
    if reader.is_encrypted:
        raise PrintplayError("impose.locked", file=path)
    return reader


def _read_pages(path: Path, ranges: Sequence[tuple[int, int | None]]) -> list[PdfPage]:
    with reading(path):
        reader = reader_of(path)
        count, about, preferences = len(reader.pages), reader.metadata, reader.viewer_preferences
        if (highest := max((last or first for first, last in ranges), default=0)) > count:
            raise PrintplayError("impose.no_such_page", file=path, page=highest, count=count)
        runs = [range(first, (last or count) + 1) for first, last in ranges or [(1, None)]]
        if not 0 < (taken := sum(map(len, runs))) <= MOST_PAGES:
            raise PrintplayError("impose.page_count", file=path, count=taken, limit=MOST_PAGES)
        return [
            _measured(path, number, reader.pages[number - 1])._replace(
                flip=_FLIPS.get(str(preferences.get("/Duplex"))) if preferences else None,
                own_title=str(about.title) if about and about.creator == "printplay" else None,
                lang=str(reader.root_object.get("/Lang", "")).partition("-")[0].lower(),
            )
            for run in runs
            for number in run
        ]


def _is_annotated(page: PageObject) -> bool:
    found: list[Any] = [entry.get_object() for entry in page.annotations or ()]
    drawn = (entry for entry in found if isinstance(entry, dict) and entry.get("/Subtype") not in _UNSEEN)
    return any("/F" in entry and entry["/F"] & (_PRINTED | _HIDDEN) == _PRINTED for entry in drawn)


def _measured(path: Path, number: int, page: PageObject) -> PdfPage:
    def rect(box: Sequence[float]) -> Rect:
        return box_of([(float(box[0]), float(box[1])), (float(box[2]), float(box[3]))])

    seen = rect(page.cropbox).overlap(rect(page.mediabox)) or rect(page.mediabox)
    unit, quarters = MM_PER_POINT * float(page.user_unit), int(page.rotation) // 90
    width, height = seen.width * unit, seen.height * unit
    whole = Rect(0, 0, height, width) if quarters % 2 else Rect(0, 0, width, height)
    if not 1 <= min(whole.size) <= max(whole.size) <= CARD_SIDES_MM[1]:
        sizes = {"width": whole.width, "height": whole.height, "limit": CARD_SIDES_MM[1]}
        raise PrintplayError("impose.page_size", file=path, page=number, **sizes)
    upright = Transform(unit, 0, 0, -unit, -seen.x * unit, seen.bottom * unit).then(
        turned_into(whole, quarters)
    )
    trim, art = (upright.rect(rect(box)).overlap(whole) or whole for box in (page.trimbox, page.bleedbox))
    is_cut = min(trim.size) >= 1 and whole.excess(trim) > _SAME_BOX
    art = box_of([*art.corners(), *trim.corners()]) if is_cut else art
    return PdfPage(path, number, upright, whole.size, trim if is_cut else None, art, _is_annotated(page))


def one_picture(path: Path) -> PictureFile:
    return PictureFiles(path.parent).find(path.name, Source(str(path.parent)))


def pictures_in(folder: Path, request: Request, findings: Findings) -> list[PictureFile]:
    """In natural order, and without what the request names for itself."""
    named = {path.resolve() for path in (*request.sources, request.back) if path and not _is_picture(path)}
    paths = [path for path in _entries(folder) if path.resolve() not in named]
    kept = [path for path in paths if _is_picture(path)]
    others = [path for path in paths if not _is_picture(path)]
    # A working file may be a card that was never exported, unless a picture has its name.
    exported = {path.stem.casefold() for path in kept}
    cards = [
        path
        for path in others
        if is_pdf(path)
        or (
            (path.suffix.lower() in _WORKING_FILES or _holds_bitmap(path))
            and path.stem.casefold() not in exported
        )
        or (path.is_dir() and any(map(_is_picture, _entries(path))))
    ]
    if cards:
        findings.add(doubt(folder, "may_be_cards", files=first_few([path.name for path in cards])))
    if twins := [one.name for pair in pairwise(kept) if pair[0].stem == pair[1].stem for one in pair]:
        findings.add(doubt(folder, "may_be_one_card", files=first_few(twins)))
    if rest := [path.name for path in others if path not in cards]:
        findings.add(note(folder, "left_out", files=first_few(rest)))
    if not kept:
        raise PrintplayError("impose.no_pictures", folder=folder)
    files = PictureFiles(folder)
    return [files.find(path.name, Source(str(folder)))._replace(name=path.name) for path in kept]


def is_copy_of(file: PictureFile, back: Path | None) -> bool:
    """The picture that was chosen as the back may also lie among the fronts."""
    if not (back and back.is_file()):
        return False
    return file.path == back.resolve() or (file.name == back.name and has_same_bytes(file.path, back, False))


def _entries(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise PrintplayError("design.unreadable", file=folder, cause=error.strerror) from error
    paths = [p for p in paths if not _DOT_FILE.match(p.name) and p.name.lower() not in _SKIPPED]
    # Without its ending, `wolf.png` comes before `wolf-2.png`.
    return natsorted(paths, key=lambda path: path.stem, alg=ns.IGNORECASE)


def _is_picture(path: Path) -> bool:
    return names_a_picture(path.name) and not path.name.lower().endswith(_WORKING_FILES)


def _holds_bitmap(path: Path) -> bool:
    """Whatever its ending."""
    if not path.is_file():
        return False
    with suppress(OSError), Image.open(path, formats=("PNG", "JPEG")):
        return True
    return False


def card_name(front: PictureFile) -> str:
    stem = _SIDE_SUFFIX.sub("", Path(front.name).stem).casefold()
    return re.sub(r"[\s,،#]+", " ", stem).strip().replace(" ", "-") or "card"


def size_of(picture: PictureFile, bleed: float | None) -> Size | None:
    """The named card that the picture is, to the pixel, at a usual density."""
    for card in CARDS.values():
        framing = framing_of(picture.size, card, bleed)
        if framing and (bleed or card[0] / framing.inside[0] - card[0] < 2 * _WIDEST_GUESSED_BLEED):
            pixels = picture.size[::-1] if framing.on_its_side else picture.size
            trim = [n * share * MM_PER_INCH for n, share in zip(pixels, framing.inside, strict=True)]
            if any(
                max(abs(n / dpi - mm) for n, mm in zip(trim, card, strict=True)) < SAME_CARD_MM
                for dpi in USUAL_DPI
            ):
                return card
    return None


def bled_by_chance(faces: Sequence[ReadyFace], card: Size) -> list[str]:
    """The pictures whose shape alone suggests a bleed, if it is wide or their deck mostly has none."""
    framings = {face: framing_of(face.size, card, None) for face in faces if isinstance(face, PictureFile)}
    bled = [face for face, framing in framings.items() if framing and min(framing.inside) < 1]
    is_wide = any(one and min(one.inside) < _LEAST_INSIDE for one in framings.values())
    return [
        face.name for face in bled if (is_wide or 2 * len(bled) < len(framings)) and not size_of(face, None)
    ]


def stated_size(file: PictureFile) -> Size | None:
    """A picture's size in mm is known only if it states a printer's density."""
    if file.is_svg:
        return None
    with opened(file) as image:
        dpi = round(float(image.info.get("dpi", (0, 0))[0]), 1)
    return (file.size[0] / dpi * MM_PER_INCH, file.size[1] / dpi * MM_PER_INCH) if dpi >= _LEAST_DPI else None


def picture_sheet(file: PictureFile, request: Request, scratch: Path) -> ReadySheet:
    """The cards that are cut from it are kept in `scratch`."""
    assert request.sheeting
    if file.is_svg:
        raise PrintplayError("impose.svg_sheet", picture=file.name)
    columns, rows = request.sheeting[:2]
    mm_a_pixel = min(request.card or CARDS["poker"]) / min(file.size[0] / columns, file.size[1] / rows)
    size = stated_size(file) or (file.size[0] * mm_a_pixel, file.size[1] * mm_a_pixel)

    def cut(trim: Rect, _bleed: float, _quarters: int) -> PictureFile:
        whole = _decoded(file)
        card = whole.crop(pixel_box(whole, size, trim))
        # TIFF keeps any mode, and the colour profile.
        path = scratch / f"{blake2b(repr((file.path, trim)).encode(), digest_size=8).hexdigest()}.tif"
        card.save(path, compression="tiff_lzw", icc_profile=whole.info.get("icc_profile"))
        return PictureFiles(scratch).find(path.name, file.source)._replace(name=file.name)

    pixel = 0 if stated_size(file) else mm_a_pixel
    return ReadySheet(file.path.parent, file.name, size, partial(_on_paper, file, size), cut, pixel=pixel)


@lru_cache(maxsize=1)
def _decoded(file: PictureFile) -> Image.Image:
    with opened(file) as image:
        return eight_bit(ImageOps.exif_transpose(image))


def _on_paper(file: PictureFile, size: Size, dpi: float) -> Image.Image:
    whole = _decoded(file).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", whole.size, "white"), whole).convert("RGB")
    return flat.reduce(max(1, int(whole.width / size[0] * MM_PER_INCH / dpi)))
