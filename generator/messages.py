"""What the program says to its user, kept as a key and values until the language is known."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from generator.digits import PERSIAN, local_digits
from generator.plurals import Wording, form_for, forms_of
from generator.resources import TEMPLATES, bundled_toml

INTERFACE_LANGUAGES = ("en", "fa")
_LONGEST_VALUE = 400
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


class Message:
    """`Message("design.too_large", limit=1)` is `too_large` in templates/interface/LANG/design.toml.

    A value may be text, a number, another message, or a list of these.
    """

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def render(self, lang: str = "en") -> str:
        topic, name = self.key.split(".", 1)
        wording = interface_words(topic, lang)[name]
        # A form is chosen by `count`, or else by the first whole number that the message shows.
        names = ("count", *re.findall(r"\{(\w+)", forms_of(wording)["other"]))
        count = next((value for value in map(self.values.get, names) if isinstance(value, int)), None)
        template = form_for(wording, lang, count)
        return template.format_map({key: _show(value, lang) for key, value in self.values.items()})

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Message({self.key!r}, **{self.values!r})"


class Lines(Message):
    """Several messages as one, with a line for each."""

    def __init__(self, messages: Sequence[Message]) -> None:
        super().__init__("lines", messages=messages)
        self.messages = messages

    def render(self, lang: str = "en") -> str:
        return "\n".join(message.render(lang) for message in self.messages)


@cache
def interface_words(topic: str, lang: str) -> dict[str, Wording]:
    """A topic's file lies with the program's own, or with those of the game that it is about."""
    name = f"interface/{lang}/{topic}.toml"
    (file,) = [*TEMPLATES.glob(name), *TEMPLATES.glob(f"games/*/{name}")]
    return bundled_toml(file)


@dataclass(frozen=True)
class Fixed:
    """A number that is shown with exactly this many decimal places, so that columns line up."""

    value: float
    places: int


def _show(value: object, lang: str) -> str:
    if isinstance(value, Message):
        return value.render(lang)
    if isinstance(value, list | tuple):
        return ("، " if lang == "fa" else ", ").join(_show(item, lang) for item in value)
    if isinstance(value, int | float | Fixed) and not isinstance(value, bool):
        if isinstance(value, Fixed):
            text = f"{value.value:z.{value.places}f}"
        else:
            text = str(value) if isinstance(value, int) else f"{round(value, 2):zg}"
        # The mark keeps a minus sign on the left of Persian digits.
        return local_digits(text, PERSIAN).replace("-", "\u200e-") if lang == "fa" else text
    # Users' text must not break the line or steer the terminal.
    text = _CONTROLS.sub(" ", str(value))
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"


def first_few(items: Sequence[object], most: int = 6) -> list[object]:
    """A list for a message, which ends in "…" if there are more."""
    return [*items[:most], *["…"] * (len(items) > most)]


def nearest(word: str, choices: Iterable[str]) -> Message:
    """A hint that names the choice closest to a misspelt `word`, or else lists the choices."""
    from difflib import get_close_matches

    known = list(choices)
    if close := get_close_matches(word[:100], known, n=1, cutoff=0.6):
        return Message("design.did_you_mean", choice=close[0])
    return Message("design.choices", choices=first_few(known, 30))
