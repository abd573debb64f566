"""The bundled languages, and the messages that each game prints in them."""

import re
from functools import cache

from generator.design.model import Language
from generator.resources import TEMPLATES, bundled_toml

PLACEHOLDER = re.compile(r"\{(\w+)\}")
_MESSAGES = TEMPLATES / "messages"
_LANGUAGE_FILE = "language.toml"


@cache
def bundled_languages() -> dict[str, Language]:
    """One for each folder of templates/messages/."""
    languages = {}
    for file in sorted(_MESSAGES.glob(f"*/{_LANGUAGE_FILE}")):
        code = file.parent.name
        table = bundled_toml(file)
        languages[code] = Language(code, table["direction"] == "rtl", table["digits"], table.get("fallback"))
    return languages


@cache
def bundled_messages(templates: str, lang: str) -> dict[str, str]:
    """What every kit prints in one language, and then the messages of the folder `templates`."""
    messages: dict[str, str] = {}
    for folder in (_MESSAGES, TEMPLATES / templates / "messages"):
        for file in sorted((folder / lang).glob("*.toml")):
            if file.name != _LANGUAGE_FILE:
                messages |= bundled_toml(file)
    return messages
