"""From a part of a kit to its pages."""

from generator.components.edition import Edition
from generator.components.parts import Part, Stack
from generator.design.model import Design
from generator.press.sheets import sheet_pages
from generator.press.stacks import stack_pages
from generator.scene.pages import Document
from generator.text.locale import distinct


def document_of(edition: Edition[Design], part: Part) -> Document:
    """Raises `DoesNotFit` if a piece is too large for the paper."""
    if isinstance(part, Stack):
        count, pages, two_sided = stack_pages(edition, part)
        flip = edition.options.flip if two_sided else None
    else:
        count, pages, flip = sheet_pages(edition, part)
    title = " | ".join(phrase.text for phrase in distinct(edition.say("title")))
    return Document(title, edition.locales[0].language.code, edition.rtl, count, pages, flip)
