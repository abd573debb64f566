"""The page itself, in one interface language, and its pictures. Its scripts fill in the rest."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path

from jinja2 import Template

from generator.components.colours import NIGHT
from generator.components.edition import Edition
from generator.components.ornaments.emblems import PIPS, die, emblem
from generator.components.pictures import picture_in
from generator.design.branding import ICONS
from generator.design.catalogue import bundled_languages, bundled_messages
from generator.design.model import Design
from generator.design.options import CARDS, Options
from generator.games import GAMES
from generator.geometry.country import CITY, OPEN, TERRAIN, ZONE
from generator.geometry.plane import Rect, at
from generator.messages import INTERFACE_LANGUAGES, Message, interface_words
from generator.preview import uploads
from generator.preview.controls import CONTROLS, PICTURE_SUFFIXES, PURPOSES
from generator.preview.task import NAMES
from generator.preview.workspace import Target
from generator.read.pictures import PictureFile
from generator.render.svg import svg_of
from generator.resources import TEMPLATES, bundled_jinja
from generator.scene.nodes import Use
from generator.scene.pages import Page
from generator.scene.palette import mark
from generator.targets import game_named, load_design

FOLDER = TEMPLATES / "preview"
#: The page's words are those of the topic `preview`, and these by their whole keys.
_TOPICS = ("editing", "proofs")
#: Each view, and the trait that a target needs for it.
_VIEWS = {"pages": "", "edit": "design", "translate": "editable", "proof": "proof", "paint": "paint"}
_BRUSHES = {"terrain": TERRAIN, "zone": ZONE, "city": CITY, "open": OPEN}
_TILE_MM = (40.0, 40.0)


def described(targets: Mapping[str, Target], ui: str) -> dict[str, dict[str, object]]:
    """Each target's name, kind and traits, by its id."""
    return {name: _names(one, ui) | {"kind": one.kind, "traits": one.traits} for name, one in targets.items()}


def _names(target: Target, ui: str) -> dict[str, object]:
    if not target.path:
        return {"name": bundled_messages(load_design(target.word).templates, ui)["title"]}
    # A name on disk need not be valid Unicode.
    path = Path(target.word.encode(errors="replace").decode())
    return {"name": path.name, "folder": path.parent.name if target.path.parent != target.folder else ""}


def page_html(ui: str, status: Mapping[str, object]) -> str:
    def say(key: str, **values: object) -> str:
        return Message(key if "." in key else f"preview.{key}", **values).render(ui)

    words = dict(interface_words("preview", ui))
    words |= {f"{topic}.{key}": text for topic in _TOPICS for key, text in interface_words(topic, ui).items()}
    language = bundled_languages()[ui]
    return _template().render(
        say=say,
        language=language,
        interface_languages=INTERFACE_LANGUAGES,
        controls=CONTROLS,
        purposes=PURPOSES,
        choice=partial(_choice, ui),
        hint=partial(_hint, ui),
        openable=",".join(uploads.SUFFIXES),
        views=_VIEWS,
        start={
            "words": words,
            "digits": language.digits,
            "sent": [*NAMES, *CONTROLS],
            "pictures": PICTURE_SUFFIXES,
            "brushes": _BRUSHES,
            "cards": {
                name: {"size": size, "label": _choice(ui, "card", name)} for name, size in CARDS.items()
            },
            **status,
        },
    )


def _choice(ui: str, name: str, value: str) -> str:
    """A paper's or an encoding's name needs no translation."""
    option = CONTROLS[name].option or name
    key = f"{option}_{value or 'usual'}"
    if key not in interface_words("controls", ui):
        return value.upper() if option == "encoding" or value[-1].isdigit() else value.title()
    words = Message(f"controls.{key}")
    if option == "card" and value:
        words = Message("controls.sized", name=words, width=CARDS[value][0], height=CARDS[value][1])
    return words.render(ui)


def _hint(ui: str, name: str) -> str:
    """What an empty field shows."""
    if usual := CONTROLS[name].usual:
        return Message("controls.number", value=float(usual)).render(ui)
    return Message(f"controls.{name}_usual").render(ui)


@cache
def _template() -> Template:
    """Compiling it takes ten times as long as filling it in."""
    environment = bundled_jinja(FOLDER, autoescape=True)
    # The targets are offered in their order.
    environment.policies["json.dumps_kwargs"] = {"sort_keys": False}
    return environment.get_template("page.html.j2")


def _tile(game: str) -> Page:
    """A file, and a game with no picture of its own, has the pattern of the cards' backs."""
    from generator.components.ornaments.tilework import girih

    if game in GAMES and (tile := game_named(game).tile):
        return tile(load_design(game))
    return Page(_TILE_MM, [Use(girih(_TILE_MM, NIGHT, False, 2), at(0, 0))])


def icon_picture(image: PictureFile | str, design: Design | None = None) -> Page:
    """One of our emblems, or a picture of a `design`."""
    if isinstance(image, str):
        return Page((1, 1), [Use(emblem(image, mark(NIGHT)), at(0.5, 0.5))])
    assert design
    edition = Edition(design, Options(), "en")
    return Page(_TILE_MM, [picture_in(edition, image, Rect(0, 0, *_TILE_MM), "contain", None)])


def _die(face: int) -> Page:
    return Page((1, 1), [Use(die(face), at(0.5, 0.5))])


PICTURES: Mapping[str, Callable[[], Page]] = {
    **{name: partial(_tile, name) for name in ("file", *GAMES)},
    **{f"icon-{name}": partial(icon_picture, name) for name in ICONS},
    **{f"die-{face}": partial(_die, face) for face in PIPS},
}


@cache
def picture_named(name: str) -> bytes:
    """Every load of the page asks for them, and drawing them would hold up its other requests."""
    return svg_of(PICTURES[name]())
