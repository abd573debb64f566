"""The requirements of PDF/X-4 that other implementations state."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import ContentStream, DictionaryObject, IndirectObject

import generator
from generator.scene.separation import BUNDLED
from tests.readers import complaints, pdf_picture, stray_ink

SHOPS = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")
FORBIDDEN = {
    *("/A", "/AA", "/OpenAction", "/JS", "/JavaScript", "/AcroForm", "/Annots", "/EmbeddedFiles", "/EF"),
    *("/TR", "/TR2", "/HTP", "/OPI", "/Alternates", "/Ref", "/PS", "/Duplex", "/ArtBox"),
}
SEE_THROUGH = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5" fill="red" opacity=".5"/></svg>'
)


def build(folder, **options):
    Image.new("RGB", (700, 500), "teal").save(folder / "a.jpg")
    Image.new("RGBA", (700, 500), (200, 0, 0, 99)).save(folder / "b.png")
    (folder / "c.svg").write_text(SEE_THROUGH)
    (deck := folder / "R&D.csv").write_text("title,art\nخرس,a.jpg\nB,b.png\nC,c.svg\n", encoding="utf-8")
    given = {"lang": "fa", "format": "pdf", "one_file": True, "pdfx": True, "jobs": 1, **options}
    return generator.build(deck, out=folder / "out", **given).files


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Cards with pictures and transparency, a box, and both in one file."""
    built = build(tmp_path_factory.mktemp("pdfx"), layout="single")
    assert len(built) == 3
    return built


@pytest.fixture(params=range(3))
def pdf(files, request):
    return PdfReader(files[request.param], strict=True)


def dictionaries(pdf):
    waiting, seen = [pdf.trailer], set()
    for item in waiting:
        if isinstance(item, IndirectObject) and item.idnum not in seen:
            seen.add(item.idnum)
            waiting.append(item.get_object())
        elif isinstance(item, DictionaryObject):
            yield item
            waiting += dict.values(item)
        elif isinstance(item, list):
            waiting += item


def xmp(pdf):
    stream = pdf.root_object["/Metadata"]
    assert (stream["/Type"], stream["/Subtype"], stream.get("/Filter")) == ("/Metadata", "/XML", None)
    return {node.tag: "".join(node.itertext()) for node in ElementTree.fromstring(stream.get_data())[0][0]}


def test_it_is_pdf_1_6_with_an_id_and_no_encryption(pdf):
    assert pdf.pdf_header == "%PDF-1.6" and "/Version" not in pdf.root_object and not pdf.is_encrypted
    assert [len(half.original_bytes) for half in pdf.trailer["/ID"]] == [16, 16]


def test_its_one_output_intent_holds_the_profile(pdf):
    (intent,) = pdf.root_object["/OutputIntents"]
    assert (intent["/Type"], intent["/S"]) == ("/OutputIntent", "/GTS_PDFX") and intent["/Info"]
    assert (intent["/OutputConditionIdentifier"], intent["/RegistryName"]) == (
        "FOGRA39",
        "http://www.color.org",
    )
    profile = intent["/DestOutputProfile"]
    assert profile["/N"] == 4 and profile.get_data() == BUNDLED.read_bytes()
    assert profile.get_data()[12:20] == b"prtrCMYK"


def test_its_xmp_declares_it_and_agrees_with_its_information(pdf):
    said, info, adobe = xmp(pdf), pdf.metadata, "{http://ns.adobe.com/"
    assert said["{http://www.npes.org/pdfx/ns/id/}GTS_PDFXVersion"] == info["/GTS_PDFXVersion"] == "PDF/X-4"
    assert said["{http://purl.org/dc/elements/1.1/}title"] == info.title and "&" in info.title
    assert said[adobe + "pdf/1.3/}Trapped"] == "False" and type(info["/Trapped"]).__name__ == "NameObject"
    assert info["/Trapped"] == "/False" and said[adobe + "pdf/1.3/}Producer"] == info.producer
    dates = [said[f"{adobe}xap/1.0/}}{name}Date"] for name in ("Create", "Modify", "Metadata")]
    assert dates == [info.creation_date.isoformat(), *[info.modification_date.isoformat()] * 2]
    assert all(said[f"{adobe}xap/1.0/mm/}}{name}"] for name in ("DocumentID", "VersionID", "RenditionClass"))


def test_each_page_has_a_trim_inside_its_bleed_inside_its_paper(pdf):
    for page in pdf.pages:
        boxes = [page["/TrimBox"], page.get("/BleedBox", page["/MediaBox"]), page["/MediaBox"]]
        for edge, outwards in enumerate((-1, -1, 1, 1)):
            assert (edges := [outwards * box[edge] for box in boxes]) == sorted(edges)


def test_it_has_no_action_attachment_transfer_curve_or_lzw(pdf):
    found = list(dictionaries(pdf))
    assert {key for its in found for key in its if its[key] != []} & FORBIDDEN == set()
    filters = [its["/Filter"] for its in found if "/Filter" in its]
    assert {its[0] if isinstance(its, list) else its for its in filters} <= {"/FlateDecode", "/DCTDecode"}


def test_its_fonts_are_embedded_and_its_colours_are_the_presss(pdf):
    found = list(dictionaries(pdf))
    fonts = [its for its in found if its.get("/Type") == "/Font"]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    assert {its["/ColorSpace"] for its in found if "/ColorSpace" in its} <= {"/DeviceCMYK", "/DeviceGray"}
    streams = [its for its in found if its.get("/Subtype") == "/Form"] + [p.get_contents() for p in pdf.pages]
    operators = {operator for stream in streams for _, operator in ContentStream(stream, pdf).operations}
    assert b"k" in operators and not operators & {b"rg", b"RG", b"cs", b"CS", b"BI"}


def test_the_one_file_is_its_own_document_and_keeps_its_bookmarks(files):
    readers = [PdfReader(file) for file in files]
    assert len({xmp(pdf)["{http://ns.adobe.com/xap/1.0/mm/}DocumentID"] for pdf in readers}) == 3
    cards, _, kit = readers
    assert [kit.get_destination_page_number(mark) for mark in kit.outline] == [1, 1 + len(cards.pages)]
    assert sum("/N" in its for its in dictionaries(kit)) == 1


def test_other_readers_have_no_complaint(files):
    assert [complaints(file) for file in files] == [""] * 3


def test_the_same_input_gives_the_same_bytes(files, tmp_path):
    assert [file.read_bytes() for file in build(tmp_path, layout="single")] == [f.read_bytes() for f in files]


def test_it_prints_what_plain_cmyk_does(files, tmp_path):
    (plain,) = build(tmp_path, layout="single", pdfx=False, cmyk=True, one_file=False, part="cards")
    assert stray_ink(pdf_picture(plain), pdf_picture(files[0])) == 0
    assert "/OutputIntents" not in PdfReader(plain).root_object


def test_a_shops_own_profile_is_the_intent(tmp_path):
    for file in build(tmp_path, icc=SHOPS, part="box"):
        (intent,) = PdfReader(file).root_object["/OutputIntents"]
        assert intent["/DestOutputProfile"].get_data() == SHOPS.read_bytes()
        assert intent["/OutputConditionIdentifier"] == "Custom" and "/RegistryName" not in intent
        assert "SWOP" in intent["/Info"]


def test_every_page_for_a_shop_has_a_trim_box_without_pdfx_too(tmp_path):
    given = {"part": "board,score,box", "lang": "en", "format": "pdf", "layout": "single", "jobs": 1}
    for file in generator.build("cities", out=tmp_path, **given).files:
        assert all(page["/TrimBox"] == page["/MediaBox"] for page in PdfReader(file).pages)
