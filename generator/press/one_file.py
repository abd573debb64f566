"""A kit's PDFs in one language, bound into one file behind the page for the shop."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import md5
from pathlib import Path

from generator.components.edition import Edition
from generator.components.shop_page import part_name, shop_page
from generator.design.options import Options
from generator.press.folder import Staged, writing_to
from generator.press.job import Done, run_job
from generator.press.plan import CHANGED, Job
from generator.scene.separation import profile_of

PART = "kit"


def one_files(results: Sequence[tuple[Job, Done]], is_beside_whole: bool) -> Iterator[tuple[Job, Done]]:
    """One more job for each language of a kit. Its page is checked, even if nothing is written."""
    for lang in dict.fromkeys(job.lang for job, done in results if done.item and done.item.pages):
        own = [(job, done.item, done) for job, done in results if job.lang == lang and done.item]
        first, is_excerpt = own[0][0], any(done.is_excerpt for *_, done in own)
        draw = partial(shop_page, items=[item for _, item, _ in own], sheet=first.options.press_sheet)
        suffix = "-only" if first.options.only else "-backs"
        suffix = CHANGED if first.options.changed_since else suffix * (is_excerpt and is_beside_whole)
        options = replace(first.options, format=("pdf",), press_sheet=None, copies=(), changed_since=None)
        options = replace(options, one_file=False, cmyk=options.cmyk and not first.overlay)
        job = first._replace(options=options, part=PART + suffix, draw=draw)
        done = replace(run_job(job, lambda _: None), prints=None, is_excerpt=is_excerpt)
        if job.stage and done.files:
            edition = Edition(job.design, options, lang)
            parts = [
                (part_name(edition, item.part)[0].text, file)
                for _, item, its in own
                for file in its.files
                if file.entry["format"] == "pdf"
            ]
            with writing_to(job.stage.parent):
                done.files = [_bound(done.files[0], parts, options)]
        yield job, done


def _bound(first: Staged, parts: Sequence[tuple[str, Staged]], options: Options) -> Staged:
    """`first` with each of `parts` after it, under a bookmark. Pages stand upright, as paper is fed."""
    from pypdf import PdfReader, PdfWriter

    from generator.render.pdf_editing import add_layers, identify, make_pdfx

    book = PdfWriter(clone_from=first.source, keep_initial_header=True)
    for name, part in parts:
        book.append(
            reader := PdfReader(part.source),
            outline_item=re.sub("[\u2066-\u2069]", "", name),
            import_outline=False,
        )
        add_layers(book, reader)
    for page in book.pages:
        # A shop's page of one piece has no paper to lie on.
        if page.mediabox.width > page.mediabox.height and "/BleedBox" not in page:
            page.rotate(90)
    book.page_mode = "/UseOutlines"
    book.compress_identical_objects()
    files = first, *(part for _, part in parts)
    digest = md5(b"".join(md5(file.source.read_bytes()).digest() for file in files)).digest()
    if options.pdfx and (profile := profile_of(options)):
        make_pdfx(book, profile, digest)
    else:
        identify(book, digest)
    book.write(whole := Path(f"{first.source}_whole"))
    return Staged(whole, first.entry | {"pages": len(book.pages), "pieces": [], "sheets": []})
