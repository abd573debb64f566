"""Edits a finished PDF through pypdf: its layers, its ID, and PDF/X-4 for one whose colours are separated."""

from hashlib import file_digest, md5
from pathlib import Path
from typing import Any
from uuid import UUID
from xml.etree.ElementTree import Element, SubElement, tostring

from pypdf import PdfReader, PdfWriter
from pypdf.generic import (
    ArrayObject,
    ByteStringObject,
    DictionaryObject,
    NameObject,
    NumberObject,
    StreamObject,
    TextStringObject,
)

from generator.scene.separation import Profile

_VERSION = "PDF/X-4"
_REGISTRY = "http://www.color.org"
_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
}
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"


def add_layers(book: PdfWriter, source: PdfReader) -> None:
    """A page that is copied to another file loses its layers unless they go with it.

    Each layer is switched on or off as `source` would print it, so that screens agree with paper.
    """
    theirs = _entry(source.root_object, "/OCProperties")
    settings = _entry(theirs, "/D")
    on, off = (list(_entry(settings, key)) for key in ("/ON", "/OFF"))
    for layer in _entry(theirs, "/OCGs"):
        printed = _entry(layer.get_object(), "/Usage", "/Print", "/PrintState")
        is_listed_off = layer in off or (_entry(settings, "/BaseState") == "/OFF" and layer not in on)
        state, copy = NameObject(printed or ("/OFF" if is_listed_off else "/ON")), layer.clone(book)
        # Layers that differ only in their state must not be merged as identical objects.
        copy.get_object()[NameObject("/Usage")] = _table("/Print", _table("/PrintState", state))
        ours: Any = book.root_object.setdefault(NameObject("/OCProperties"), _table("/D", DictionaryObject()))
        ours.setdefault(NameObject("/OCGs"), ArrayObject()).append(copy)
        ours["/D"].setdefault(state, ArrayObject()).append(copy)


def _table(key: str, value: Any) -> DictionaryObject:
    return DictionaryObject({NameObject(key): value})


def _entry(table: Any, *keys: str) -> Any:
    """It is empty where there is none."""
    for key in keys:
        table = table[key] if isinstance(table, dict) and key in table else ()
    return table


def identify(book: PdfWriter, digest: bytes) -> None:
    """Gives the file an ID of 16 bytes. pypdf's own differs from run to run."""
    book._file_identifiers = ArrayObject([ByteStringObject(digest)] * 2)


def rewrite_as_pdfx(path: Path, profile: Profile) -> None:
    with path.open("rb") as file:
        book = PdfWriter(clone_from=PdfReader(file))
        file.seek(0)
        make_pdfx(book, profile, file_digest(file, lambda: md5(profile.data)).digest())
    book.write(path)


def make_pdfx(book: PdfWriter, profile: Profile, digest: bytes) -> None:
    """`book` has a TrimBox on each page and embeds its fonts. `digest` is 16 bytes that stand for it."""
    root: Any = book.root_object
    book.pdf_header = "%PDF-1.6"
    # It came with PDF 1.7.
    root["/ViewerPreferences"].pop("/Duplex", None)
    if "/Outlines" in root:
        _drop_actions(root["/Outlines"])
    if "/OutputIntents" not in root:
        root[NameObject("/OutputIntents")] = ArrayObject([_output_intent(book, profile)])
    identify(book, digest)
    _describe(book, UUID(bytes=digest, version=3))


def _drop_actions(outline: Any) -> None:
    """PDF/X allows no actions, so a bookmark names its page itself."""
    item = outline.get("/First")
    while item:
        item = item.get_object()
        item[NameObject("/Dest")] = item.pop("/A").get_object()["/D"]
        item = item.get("/Next")


def _output_intent(book: PdfWriter, profile: Profile) -> DictionaryObject:
    stream = StreamObject()
    stream.set_data(profile.data)
    stream[NameObject("/N")] = NumberObject(4)
    texts = {"/OutputConditionIdentifier": profile.condition or "Custom", "/Info": profile.name}
    texts |= {"/RegistryName": _REGISTRY} if profile.condition else {}
    entries = {
        "/Type": NameObject("/OutputIntent"),
        "/S": NameObject("/GTS_PDFX"),
        "/DestOutputProfile": book._add_object(stream.flate_encode()),
        **{key: TextStringObject(text) for key, text in texts.items()},
    }
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def _describe(book: PdfWriter, identity: UUID) -> None:
    """Says the same in the information dictionary and in XMP."""
    info: Any = book.metadata
    # XML cannot hold control characters.
    title = "".join(c for c in info.title if c >= " " and c not in "\ufffe\uffff")
    creator, producer, created, date = info.creator, info.producer, info.creation_date_raw, info.creation_date
    book.metadata = {
        "/Title": title,
        "/Creator": creator,
        "/Producer": producer,
        "/CreationDate": created,
        "/ModDate": created,
        "/GTS_PDFXVersion": _VERSION,
    }
    # `metadata` would make this name a string.
    stored: Any = book._info
    stored[NameObject("/Trapped")] = NameObject("/False")
    book.xmp_metadata = _xmp(
        title,
        {
            "pdfxid:GTS_PDFXVersion": _VERSION,
            "pdf:Producer": producer,
            "pdf:Trapped": "False",
            "xmp:CreatorTool": creator,
            **{f"xmp:{name}Date": date.isoformat() for name in ("Create", "Modify", "Metadata")},
            "xmpMM:DocumentID": f"uuid:{identity}",
            "xmpMM:InstanceID": f"uuid:{identity}",
            "xmpMM:VersionID": "1",
            "xmpMM:RenditionClass": "default",
        },
    )
    packet: Any = book.root_object["/Metadata"]
    packet.update({NameObject("/Type"): NameObject("/Metadata"), NameObject("/Subtype"): NameObject("/XML")})


def _xmp(title: str, properties: dict[str, str]) -> bytes:
    meta = Element("x:xmpmeta", {"xmlns:x": "adobe:ns:meta/"})
    about = {"rdf:about": "", **{f"xmlns:{prefix}": uri for prefix, uri in _NAMESPACES.items()}}
    description = SubElement(SubElement(meta, "rdf:RDF", {"xmlns:rdf": _RDF}), "rdf:Description", about)
    titles = SubElement(SubElement(description, "dc:title"), "rdf:Alt")
    SubElement(titles, "rdf:li", {"xml:lang": "x-default"}).text = title
    for name, value in properties.items():
        SubElement(description, name).text = value
    body = tostring(meta, encoding="unicode")
    return f'<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n{body}\n<?xpacket end="w"?>'.encode()
