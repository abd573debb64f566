"""Faces that are on no paper, such as charts and drawn games, written as one picture file."""

import re
import zlib
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path

from generator.components.edition import Edition
from generator.design.model import Design
from generator.design.options import Options
from generator.errors import PrintplayError
from generator.geometry.plane import at
from generator.press.folder import refuse_existing, write_file, writing_to
from generator.render.png import page_as_png
from generator.scene.nodes import Group
from generator.scene.pages import Document, Face, Page

_PNG_DPI = 150
#: A picture's own hash, as a PDF, an SVG and a PNG hold it.
_SEAL = re.compile(rb"(?s)%sha256 \w{64}\n|<!--sha256 \w{64}-->|.{4}tEXtsha256\0\w{64}.{4}")


def picture_format(path: Path) -> str:
    form = path.suffix.lower().lstrip(".")
    if form not in ("pdf", "svg", "png"):
        raise PrintplayError("press.picture_ending", path=path)
    return form


def write_faces(
    path: Path, design: Design, lang: str, draw: Callable[[Edition[Design]], Sequence[Face]]
) -> list[Path]:
    """A PDF holds every page. Images after the first are numbered."""
    edition = Edition(design, Options(), lang)
    margin, form, title = edition.options.margin, picture_format(path), edition.say("title")[0].text
    pages = [
        Page((face.size[0] + 2 * margin, face.size[1] + 2 * margin), [Group(face.nodes, at(margin, margin))])
        for face in draw(edition)
    ]
    if form == "svg":
        from generator.render.svg import svg_of

        files = [svg_of(page, title) for page in pages]
    else:
        from generator.render.pdf import pdf_of

        pdf = pdf_of(Document(title, edition.lang, edition.rtl, pages))
        files = [pdf] if form == "pdf" else [page_as_png(pdf, _PNG_DPI, n) for n in range(len(pages))]
    paths = [path, *(path.with_stem(f"{path.stem}-{number:02}") for number in range(2, len(files) + 1))]
    with writing_to(path):
        for target in paths:  # None is written unless all may be.
            if not (target.is_file() and _is_ours(target.read_bytes())):
                refuse_existing(target)
    for target, data in zip(paths, files, strict=True):
        write_file(target, _sealed(data), overwrite=_is_ours)
    return paths


def _sealed(picture: bytes) -> bytes:
    """With its hash in a comment just before its end."""
    digest = sha256(picture).hexdigest().encode()
    if picture.startswith(b"\x89PNG"):
        chunk = b"tEXtsha256\0" + digest
        seal, end = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4), b"\0\0\0\0IEND"
    elif picture.startswith(b"%PDF"):
        seal, end = b"%%sha256 %b\n" % digest, b"startxref"
    else:
        seal, end = b"<!--sha256 %b-->" % digest, b"</svg>"
    before, end, after = picture.rpartition(end)
    return before + seal + end + after


def _is_ours(picture: bytes) -> bool:
    """Whether we wrote it, and nobody has changed it since."""
    return _sealed(_SEAL.sub(b"", picture)) == picture
