"""Fills a rulebook's template with one language's messages, giving Markdown, and reads that as blocks.

A template holds structure and conditions. Whatever it prints with `{{ }}` is escaped, so that no message
or name can become markup. Besides the book's facts, it has:

- `say(key, **values)`: a message, which may also name any fact. With `count=1`, `KEY_one` is preferred.
- `number(value, sign)`, `listed(items)`, and `icon(name)`, which may be a value of `say`.
- The filter `lead`, which sets a message in bold as far as its first colon.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import TYPE_CHECKING

from generator.components.edition import Edition
from generator.design.catalogue import bundled_messages
from generator.design.model import Design
from generator.design.options import paper_name
from generator.read.markdown.model import NOTHING, Block
from generator.read.markdown.reader import read_template
from generator.resources import bundled_jinja
from generator.text.bidi import ICON
from generator.text.locale import Phrase
from generator.text.log import current_log

if TYPE_CHECKING:
    from jinja2 import Environment

# Markup anywhere, and anything but a letter where it could open a block.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|#!~\n\r]|\A[!-@\[-`{-~]")
_ICON_NAME = re.compile(f"{ICON}([a-z0-9-]+){ICON}")
_LEAD_IN = re.compile(r"([^:：\n]{1,60}(?::(?=\s)|：))(.+)", re.DOTALL)


class Markdown(str):
    """Text that is already escaped."""


def icon(name: str) -> str:
    """Stands for one of the book's icons in a message's value."""
    return f"{ICON}{name}{ICON}"


def template_blocks(
    edition: Edition[Design], facts: Mapping[str, object], icons: Collection[str]
) -> tuple[Block, ...]:
    """The game's rulebook.md.j2, in the edition's first language."""
    facts = {**_printing_facts(edition), **facts}
    locale, keys = edition.locales[0], bundled_messages(edition.design.templates, "en")

    def say(key: str, **values: object) -> Phrase:
        singular = values.get("count") == 1 and f"{key}_one" in keys
        return locale.say(f"{key}_one" if singular else key, **{**facts, **values})

    tools = {"say": say, "number": locale.number, "listed": locale.join, "icon": icon}
    template = _environment().get_template(f"{edition.design.templates}/rulebook.md.j2")
    # An icon stays on the line of the word that it follows.
    text = re.sub(rf"(?<=\w) (?={ICON})", "\u00a0", template.render({**facts, **tools}))
    text = _ICON_NAME.sub(lambda found: f"![]({found[1]})" if found[1] in icons else found[0], text)
    return read_template(text)


def _printed(value: object) -> Markdown:
    """Only what a template prints is expected on the page: it may ask for a message and not use it."""
    if isinstance(value, Markdown):
        return value
    if isinstance(value, Phrase):
        current_log().words[value.language.code].tried.add(value.key)
        value = value.text
    return Markdown(_MARKUP.sub(lambda found: f"&#{ord(found[0])};", str(value).strip()) or NOTHING)


def _lead(phrase: Phrase) -> Markdown:
    whole, found = _printed(phrase), _LEAD_IN.fullmatch(phrase.text.strip())
    return Markdown(f"**{_printed(found[1])}** {_printed(found[2])}") if found else whole


@cache
def _environment() -> "Environment":
    environment = bundled_jinja(finalize=_printed, keep_trailing_newline=True, auto_reload=False)
    environment.filters["lead"] = _lead
    return environment


def _printing_facts(edition: Edition[Design]) -> dict[str, object]:
    """What a rulebook needs to know to say how its kit is printed."""
    options, locale = edition.options, edition.locales[0]
    # A booklet's pages are drawn for half of the real sheet.
    width, height = options.paper
    short, long = sorted(options.press_sheet or (width * (2 if options.booklet else 1), height))
    name = paper_name((short, long))
    size = locale.say("rules_size", width=short, height=long)
    return {
        "options": options,
        "paper": locale.say("rules_paper_named", name=name) if name else locale.say("rules_paper", size=size),
        "card_size": locale.say("rules_size", width=options.card[0], height=options.card[1]),
        "bleed": options.bleed,
    }
