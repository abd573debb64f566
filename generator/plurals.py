"""Which form of a counted message a number takes, by the rules of Unicode's CLDR."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale

#: A message, or its forms by their CLDR names, of which `other` is always given.
Wording = str | Mapping[str, str]
FORMS = ("zero", "one", "two", "few", "many", "other")
#: Every rule has come round by then, but for those of millions.
_COUNTS_TRIED = 200


def forms_of(wording: Wording) -> Mapping[str, str]:
    return {"other": wording} if isinstance(wording, str) else wording


def form_for(wording: Wording, code: str, count: object) -> str:
    """The text for `count` things in the language `code`."""
    forms = forms_of(wording)
    if len(forms) == 1 or not isinstance(count, int | float):
        return forms["other"]
    name = "one" if count == 1 else plural_rule(code)(count)
    text = forms.get(name, forms["other"])
    # French 0 and Russian 21 take the form of 1, which must not then print as "a card".
    spelt_out = name == "one" and count != 1 and text.count("{") < forms["other"].count("{")
    return forms["other"] if spelt_out else text


def plural_rule(code: str) -> Callable[[float], str]:
    """A language that CLDR lacks counts as English does. The bundled two need not wait for its data."""
    if code not in ("en", "fa") and (locale := cldr_locale(code)):
        return locale.plural_form
    return lambda count: "one" if count == 1 else "other"


@cache
def cldr_locale(code: str) -> "Locale | None":
    """What CLDR knows of a language, or else of the one that it is a variant of."""
    from babel import Locale, UnknownLocaleError

    for name in (code, code.partition("_")[0]):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(name)
    return None


def counts_by_form(code: str) -> dict[str, list[int]]:
    """The forms that a language has for things that are counted, each with the counts that take it."""
    rule, counts = plural_rule(code), {name: list[int]() for name in FORMS}
    for count in range(_COUNTS_TRIED):
        counts[rule(count)].append(count)
    return {name: found for name, found in counts.items() if found}
