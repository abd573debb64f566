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
        table = bundled_toml("messages", code, _LANGUAGE_FILE)
        languages[code] = Language(code, table["direction"] == "rtl", table["digits"], table.get("fallback"))
    return languages


@cache
def bundled_messages(game: str, lang: str) -> dict[str, str]:
    """The files `common*.toml` and then `GAME*.toml` of one language, as one catalogue."""
    messages: dict[str, str] = {}
    for topic in ("common", game):
        for file in sorted((_MESSAGES / lang).glob(f"{topic}*.toml")):
            messages |= bundled_toml("messages", lang, file.name)
    return messages
