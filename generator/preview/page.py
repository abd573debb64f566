"""The page itself, in one interface language. Its scripts fill in all that depends on a design."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from generator.design.catalogue import bundled_languages, bundled_messages
from generator.design.options import CARDS
from generator.games.targets import load_design, presets
from generator.geometry.country import CITY, OPEN, TERRAIN, ZONE
from generator.messages import INTERFACE_LANGUAGES, Message, interface_words
from generator.preview.choices import FILE, OFFERED
from generator.resources import TEMPLATES

FOLDER = TEMPLATES / "preview"
_BRUSHES = {"terrain": TERRAIN, "zone": ZONE, "city": CITY, "open": OPEN}


def page_html(ui: str, targets: Mapping[str, str], revision: str) -> str:
    def say(key: str, **values: object) -> str:
        return Message(f"preview.{key}", **values).render(ui)

    titles = {
        name: _file_name(target)
        if name == FILE
        else bundled_messages(load_design(name).templates, ui)["title"]
        for name, target in targets.items()
    }
    words = interface_words("preview", ui)
    language = bundled_languages()[ui]
    return _template().render(
        say=say,
        language=language,
        interface_languages=INTERFACE_LANGUAGES,
        titles=titles,
        offered=OFFERED,
        cards=CARDS,
        rules=presets(),
        brushes=_BRUSHES,
        start={"words": words, "digits": language.digits, "revision": revision, "targets": titles},
    )


def _file_name(path: str) -> str:
    """A name on disk need not be valid Unicode."""
    return Path(path).name.encode(errors="replace").decode()


@cache
def _template() -> Template:
    environment = Environment(
        loader=FileSystemLoader(FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html.j2")
