"""Which form of a counted message a number takes, by the rules of Unicode's CLDR."""

from collections.abc import Callable, Mapping
from functools import cache

#: A message, or its forms by their CLDR names, of which `other` is always given.
Wording = str | Mapping[str, str]
FORMS = ("zero", "one", "two", "few", "many", "other")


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


@cache
def plural_rule(code: str) -> Callable[[float], str]:
    """A language that CLDR lacks counts as English does."""
    if code not in ("en", "fa"):  # Which need not wait for CLDR's data.
        from babel import Locale, UnknownLocaleError

        for name in (code, code.partition("_")[0]):
            try:
                return Locale.parse(name).plural_form
            except (UnknownLocaleError, ValueError):
                continue
    return lambda count: "one" if count == 1 else "other"
