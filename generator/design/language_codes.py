"""What a language's code says of it, by Unicode's CLDR."""

import re

from generator.design.catalogue import bundled_languages
from generator.design.model import Language
from generator.digits import LATIN, NUMBERING_SYSTEMS
from generator.plurals import cldr_locale

CODE = re.compile("[a-z]{2,3}(_[a-z0-9]{2,8})?")


def plain_code(typed: str) -> str:
    """`pt-BR` as `pt_br`."""
    return typed.strip().lower().replace("-", "_")


def language_of(code: str) -> Language | None:
    """The language with this code, if there is one. English stands in for the messages of a new one."""
    if code in bundled_languages():
        return bundled_languages()[code]
    if not CODE.fullmatch(code) or not (locale := cldr_locale(code)):
        return None
    # CLDR leaves Arabic's own digits to its countries, such as ar_eg.
    system = "arab" if code == "ar" else locale.default_numbering_system
    return Language(code, locale.text_direction == "rtl", NUMBERING_SYSTEMS.get(system, LATIN), "en")
