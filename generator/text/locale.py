"""A design's messages and numbers in one language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.design.catalogue import PLACEHOLDER, bundled_messages
from generator.design.model import Design, Language
from generator.digits import local_digits


class Phrase(NamedTuple):
    text: str
    language: Language
    #: The message's key, by which findings name it.
    key: str = ""


def distinct(phrases: Sequence[Phrase]) -> list[Phrase]:
    """One phrase for each wording, so that what two languages say alike is printed once."""
    return list({phrase.text: phrase for phrase in phrases}.values())


def isolated(text: str, rtl: bool = False) -> str:
    """`text` fenced off, so that it keeps its own direction in any sentence."""
    return ("\u2067" if rtl else "\u2066") + text + "\u2069"


def _embedded(text: str, rtl: bool) -> str:
    """A message borrowed from a language of the other direction. Unlike isolates, neighbours run together."""
    return "\n".join(("\u202b" if rtl else "\u202a") + line + "\u202c" for line in text.split("\n"))


class Locale:
    def __init__(self, design: Design, language: Language) -> None:
        self.language = language
        self._english = bundled_messages(design.templates, "en")
        self._messages: dict[str, str] = {}
        for code in filter(None, (language.fallback, language.code)):
            messages = {**bundled_messages(design.templates, code), **design.text.get(code, {})}
            rtl = design.languages[code].rtl
            self._messages |= (
                messages if rtl == language.rtl else {k: _embedded(t, rtl) for k, t in messages.items()}
            )
        #: The keys asked for that this language lacks. English stood in for them.
        self.missing: dict[str, None] = {}
        #: Each message asked for, before it was filled in. Checks look for its words on the pages.
        self.said: set[tuple[str, str]] = set()

    def say(self, key: str, /, **values: object) -> Phrase:
        """The message `key`. Each `{name}` that is among `values` is filled in; all else prints as typed."""
        text = self._messages.get(key)
        if text is None:
            self.missing[key] = None
            text = _embedded(self._english[key], False) if self.language.rtl else self._english[key]
        self.said.add((key, text))
        if values:
            text = PLACEHOLDER.sub(lambda m: self._show(values[m[1]]) if m[1] in values else m[0], text)
        return Phrase(text, self.language, key)

    def number(self, value: float, sign: str = "") -> Phrase:
        """`value` in this language's digits. `sign` is `+` or `×`; a minus sign comes by itself."""
        text = local_digits(f"{abs(value):.10g}", self.language.digits)
        sign = "−" if value < 0 else sign
        return Phrase(isolated(sign + text) if sign else text, self.language)

    def pick(self, names: Mapping[str, str], key: str) -> Phrase:
        """This language's entry of `names`, which a design sets under `key`."""
        for code in (self.language.code, self.language.fallback):
            if code and code in names:
                return Phrase(names[code], self.language, key)
        self.missing[key] = None
        return Phrase(names["en"], self.language, key)

    def join(self, items: Sequence[object]) -> Phrase:
        """`a, b and c`."""
        *others, last = [self._show(item) for item in items] or [""]
        if not others:
            return Phrase(last, self.language)
        return self.say("list_and", first=self.say("list_comma").text.join(others), last=last)

    def _show(self, value: object) -> str:
        if isinstance(value, Phrase):
            return value.text
        if isinstance(value, list):  # one phrase a language
            return self._show(
                next((phrase for phrase in value if phrase.language == self.language), value[0])
            )
        return self.number(value).text if isinstance(value, int | float) else str(value)
