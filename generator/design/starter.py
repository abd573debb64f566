"""A commented design file, for people to start from."""

import textwrap
from functools import partial
from pathlib import Path

from generator.design.branding import BrandedDesign, branding_of
from generator.design.catalogue import bundled_languages, bundled_messages
from generator.design.model import FORMAT, Design, FontFiles
from generator.messages import Message
from generator.read.toml import in_toml
from generator.resources import bundled_jinja

_COMMENT_WIDTH = 96


def comment_lines(message: Message, lang: str) -> str:
    lines = message.render(lang).split("\n")
    wrapped = (part for line in lines for part in textwrap.wrap(line, _COMMENT_WIDTH, break_on_hyphens=False))
    return "\n".join(f"# {line}" for line in wrapped)


def design_text(design: Design, lang: str = "en") -> str:
    """A design file that reads back as `design`, with comments in the interface language `lang`."""
    environment = bundled_jinja(keep_trailing_newline=True)
    environment.filters["toml"] = partial(in_toml, plain=_plain)
    environment.globals |= {
        "comment": lambda key, **values: comment_lines(Message(key, **values), lang),
        "design": design,
        "branding": design.branding if isinstance(design, BrandedDesign) else None,
        "added_rules": _added_rules(design),
        "fonts": _font_keys(design.fonts),
        "format": FORMAT,
        "bundled": bundled_languages(),
        "messages": {code: bundled_messages(design.templates, code) for code in design.languages},
    }
    return environment.select_template([f"{design.templates}/starter.toml.j2", "starter.toml.j2"]).render()


def _plain(value: object) -> object:
    if isinstance(value, FontFiles):
        return _font_keys(value)
    return value.resolve().as_posix() if isinstance(value, Path) else value


def _added_rules(design: Design) -> dict[str, Path] | Path | None:
    texts = branding_of(design).added_rules.texts.values()
    named = {rules.lang: rules.path for rules in texts if rules.is_named}
    return named or next((rules.path for rules in texts), None)


def _font_keys(fonts: FontFiles) -> dict[str, object]:
    return {key: files for key, files in vars(fonts).items() if files}
