"""A design's messages and numbers in one language."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.design.catalogue import PLACEHOLDER, bundled_messages, placeholders
from generator.design.model import Design, Language
from generator.digits import local_digits
from generator.plurals import Wording, form_for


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
        #: Each message, with the language that it is written in.
        self._messages: dict[str, tuple[Wording, Language]] = {}
        self._english = bundled_messages(design.templates, "en")
        for code in filter(None, (language.fallback, language.code)):
            messages = {**bundled_messages(design.templates, code), **design.text.get(code, {})}
            self._messages |= {key: (wording, design.languages[code]) for key, wording in messages.items()}
        #: The keys asked for that this language lacks. English stood in for them.
        self.missing: dict[str, None] = {}
        #: Each message asked for, before it was filled in. Checks look for its words on the pages.
        self.said: set[tuple[str, str]] = set()

    def say(self, key: str, /, **values: object) -> Phrase:
        """The message `key`. Each `{name}` that is among `values` is filled in; all else prints as typed.

        A counted message takes the form for `count`, or else for the first number that it prints.
        """
        if key not in self._messages:
            self.missing[key] = None
        wording, written_in = self._messages.get(key) or (self._english[key], Language("en"))
        text = wording if isinstance(wording, str) else self._form(key, wording, written_in, values)
        if written_in.rtl != self.language.rtl:
            text = _embedded(text, written_in.rtl)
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

    def _form(self, key: str, forms: Wording, language: Language, values: Mapping[str, object]) -> str:
        numbers = (values.get(name) for name in ("count", *placeholders(self._english.get(key, forms))))
        return form_for(forms, language.code, next((n for n in numbers if isinstance(n, int | float)), None))

    def _show(self, value: object) -> str:
        if isinstance(value, Phrase):
            return value.text
        if isinstance(value, list):  # one phrase a language
            return self._show(
                next((phrase for phrase in value if phrase.language == self.language), value[0])
            )
        return self.number(value).text if isinstance(value, int | float) else str(value)
