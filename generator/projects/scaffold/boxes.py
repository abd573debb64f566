"""A deck's layouts: a coloured frame, a name, a picture or a medallion, a ribbon, text and numbers."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import cycle, islice, product
from typing import Any, NamedTuple

from generator.components.colours import GOLD, IVORY, NIGHT
from generator.geometry.plane import Rect
from generator.messages import Message
from generator.projects.list_face.picture_face import may_fill
from generator.projects.lists import vocabulary
from generator.projects.lists.columns import column_name
from generator.projects.scaffold import sizing
from generator.projects.scaffold.columns import LANGUAGES, ListColumn, as_name, as_path, in_jinja
from generator.projects.scaffold.lines import Labeller, PanelLine, any_filled, joined, lines_of
from generator.projects.scaffold.roles import ArtColumn, Family, Roles, commonest_types, type_column
from generator.projects.scaffold.sizing import CORNER, GAP, MARGIN, PADDING, SIZES, CardPlan, Ruler, Sizer

#: A line of a layout: a comment, or a key and its value.
Statement = Message | tuple[str, object]
_SAND, _LATTICE, _BROWN = "#eadfc3", "#dccda6", "#5c4326"
#: One fewer than the colours, so that no two types share both.
_EMBLEMS = ("{star}", "{sun}", "{wave}", "{peak}", "{cypress}", "{flame}", "{footprint}")
#: In mm.
_BORDER, _SMALL_PICTURE, _WIDEST_MEDALLION, _RADIUS = 2.2, 9.0, 44.0, 2.0
_NUMBER_GAP, _RIM = 1.6, 0.8
_ROWS_TO_AN_OUTLIER = 50
#: No column's box has one of these names.
_RESERVED = ("extends", "mirror", "paper", "frame", "window", "art", "panel", "words", "numbers", "ribbon")
#: Texts up to this many characters are centred.
_LONGEST_CENTRED = 170
#: Where pictures are looked for that are named with no folder, and were not found.
_ART_FOLDER = "art"


class DeckLayouts(NamedTuple):
    #: The piece's keys of these names.
    size: str
    front: str
    back: str | None
    fits: bool
    #: The rows, from 0, whose texts the size makes no room for.
    too_long: list[int]
    layouts: dict[str, list[Statement]]


def lay_out(
    name: str,
    roles: Roles,
    families: Sequence[Family],
    label: Labeller,
    ruler: Ruler,
    number: int,
    taken: list[str],
) -> DeckLayouts:
    """A front for each family, and a back, on one size of card. `number` is the deck's place in its project.

    The names of its layouts are added to `taken`.
    """
    sizers = [Sizer(family.roles, label, ruler) for family in families]
    bulks = sorted((bulk for sizer in sizers for bulk in sizer.bulks), reverse=True)
    # A few texts that are far too long are to be shortened, and do not enlarge every card.
    spared = min(1 + len(bulks) // _ROWS_TO_AN_OUTLIER, (len(bulks) - 1) // 2)
    for size, most in product(SIZES, bulks[: 1 + spared] or [0]):
        plans = [sizer.plan(size, most) for sizer in sizers]
        if fits := all(plan.fits for plan in plans):
            break
    pairs = (
        pair
        for f, sizer in zip(families, sizers, strict=True)
        for pair in zip(f.rows, sizer.bulks, strict=False)
    )
    too_long = sorted(row for row, bulk in pairs if bulk > most)
    colour = _colour_in(roles.colour) if roles.colour else _by_type(roles, vocabulary.PALETTE, number)
    look = Look(colour, _by_type(roles, _EMBLEMS, number))
    composers = [Composer(f.roles, plan, label, look) for f, plan in zip(families, plans, strict=True)]
    fronts = [composer.front() for composer in composers]
    front, back = claim(name, taken), None
    layouts = {front: _shared_start(fronts)}
    if len(families) > 1 and (column := type_column(roles)):
        choices: dict[str, str] = {}
        for family, statements in zip(families, fronts, strict=True):
            own = claim(f"{name}-{as_name(family.types[0]) or 'other'}", taken)
            layouts[own] = [("extends", front), *statements[len(layouts[front]) :]]
            choices |= dict.fromkeys(family.types, own)
        usual = choices[families[0].types[0]]
        others = {kind: own for kind, own in choices.items() if own != usual}
        front = _chosen_by(column, others, in_jinja(usual))
    if statements := composers[0].back():
        layouts[back := claim(f"{name}-back", taken)] = statements
    return DeckLayouts(size, front, back, fits, too_long, layouts)


def claim(stem: str, taken: list[str], joint: str = "-") -> str:
    """`stem`, with a number if it is taken. It is then taken too."""
    numbered = (f"{stem}{joint}{number}" for number in range(2, len(taken) + 2))
    taken.append(next(name for name in (stem, *numbered) if name not in taken))
    return taken[-1]


def _shared_start(fronts: Sequence[list[Statement]]) -> list[Statement]:
    shared = fronts[0]
    while any(front[: len(shared)] != shared for front in fronts):
        shared = shared[:-1]
    return shared


class Look(NamedTuple):
    """The values that a deck's layouts share."""

    colour: str
    emblem: str


class Composer:
    def __init__(self, roles: Roles, plan: CardPlan, label: Labeller, look: Look) -> None:
        self._roles, self._plan, self._label, self._look = roles, plan, label, look
        self._lines = lines_of(roles)
        self._card = Rect(0, 0, *map(float, sizing.SIZES[plan.size]))
        self._statements: list[Statement] = []
        self._names = list(_RESERVED)

    def front(self) -> list[Statement]:
        roles, plan, inner = self._roles, self._plan, self._card.inset(MARGIN)
        self._statements = []
        if roles.pictures and not (roles.printed or roles.flags or roles.pictures[1:]):
            (picture,) = roles.pictures
            return [("art", {"fill": _SAND, **_image_keys(picture), "fit": _fit(picture, self._card)})]
        self._ground(self._look.colour)
        self._band(inner._replace(y=MARGIN - GAP / 2, height=plan.band))
        top = inner.y + (plan.band and plan.band + GAP / 2)
        foot = inner.bottom - plan.ribbon / 2 * (not plan.panel)
        panel = inner._replace(y=foot - plan.panel, height=plan.panel)
        if plan.window:
            self._window(inner._replace(y=top, height=panel.y - top - GAP * bool(plan.panel)))
        if plan.panel:
            self._panel(panel)
        if types := sizing.ribbon_columns(roles):
            self._statements.append(Message("first.about_ribbon"))
            middle = panel.y - GAP / 2 * bool(plan.panel and plan.window)
            at = Rect.around(inner.centre[0], middle, inner.width - 2 * PADDING, plan.ribbon)
            text = f"{{{{ {joined(types, ' · ')} }}}}"
            shape = {"at": at, "when": any_filled(types), "fill": GOLD, "radius": 2.5, "padding": 0.5}
            type_ = {"font": "bold", "size": sizing.TYPE_PT, "color": NIGHT, "align": "centre"}
            self._add("ribbon", **shape, text=text, **type_)
        return self._statements

    def back(self) -> list[Statement]:
        roles, self._statements = self._roles, []
        if not roles.backs:
            art = roles.back_picture
            return [("art", {"fill": NIGHT, **_image_keys(art), "fit": "cover"})] if art else []
        room, name = self._card.inset(MARGIN), roles.backs[0].name
        codes = [in_jinja(text) for text in roles.backs[0].texts if re.fullmatch("#[0-9a-fA-F]{6}", text)]
        is_label = f"{name} not in [{', '.join(codes)}]" if codes and not roles.backs[1:] else None
        self._ground(f"{{{{ '{NIGHT}' if {is_label} else {name} }}}}" if is_label else NIGHT)
        if roles.back_picture:
            window, room = room.cut_top(room.height / 2, GAP)
            self._add("art", at=window, **_image_keys(roles.back_picture))
        rim = {"at": room, "when": is_label, "stroke": GOLD, "radius": _RADIUS, "padding": PADDING}
        type_ = {"font": "bold", "size": 16, "color": IVORY, "align": "centre"}
        self._add("back", **rim, text="\n".join(map(_cell_of, roles.backs)), **type_)
        return self._statements

    def _add(self, name: str, /, **keys: Any) -> str:
        self._names.append(name)
        self._statements.append((name, {key: value for key, value in keys.items() if value is not None}))
        return name

    def _name_for(self, header: str, otherwise: str) -> str:
        stem = re.sub("[^a-z0-9_]", "", column_name(header))[:24].strip("_") or otherwise
        return claim(stem, self._names, "_")

    def _in_languages(self, text: Callable[[str], str]) -> object:
        texts = {lang: text(lang) for lang in LANGUAGES}
        return texts if len(set(texts.values())) > 1 else texts["en"]

    def _ground(self, colour: str) -> None:
        self._add("paper", fill=IVORY)
        self._add("frame", at=self._card.inset(_BORDER), radius=3, fill=colour)

    def _band(self, band: Rect) -> None:
        roles = self._roles
        if corner := roles.corner:
            disc = {"shape": "circle", "fill": GOLD, "stroke": IVORY, "stroke_width": 0.5, "padding": 0}
            text = {"text": _cell_of(corner), "font": "display", "size": 16, "color": NIGHT}
            at = Rect(band.x - 0.5, band.y + 0.2, CORNER, CORNER)
            self._add("corner", at=at, when=any_filled([corner]), **disc, **text)
            band = band._replace(x=band.x + CORNER + GAP, width=band.width - CORNER - GAP)
        if roles.name:
            type_ = {"font": "display", "size": sizing.NAME_PT, "align": "start" if corner else "centre"}
            self._add("name", at=band._replace(y=band.y + 0.2), text=_cell_of(roles.name), **type_)

    def _window(self, window: Rect) -> None:
        if not self._roles.pictures:
            self._medallion(window)
            return
        main, *small = self._roles.pictures
        self._statements.append(Message("first.about_picture"))
        lattice = {"shape": "hex", "side": 4.2, "color": _LATTICE}
        self._add("window", at=window, fill=_SAND, radius=_RADIUS, grid=lattice)
        if main.column.meaning == "symbol":
            self._add("art", at=window.inset(PADDING + 1), **_image_keys(main))
        elif _fit(main, window) == "cover":
            self._add("art", at=window, radius=_RADIUS, **_image_keys(main), fit="cover")
        else:
            self._add("art", at=self._clear_of_ribbon(window).inset(_RIM), **_image_keys(main))
        for number, picture in enumerate(small):
            at = Rect(
                window.x + 1 + number * (_SMALL_PICTURE + 1), window.y + 1, _SMALL_PICTURE, _SMALL_PICTURE
            )
            self._add(self._name_for(picture.column.header, "picture"), at=at, **_image_keys(picture))
        self._add("rim", at=window, stroke=GOLD, stroke_width=0.5, radius=_RADIUS)

    def _clear_of_ribbon(self, window: Rect) -> Rect:
        return window._replace(height=window.height - max(0.0, self._plan.ribbon / 2 - GAP / 2))

    def _medallion(self, window: Rect) -> None:
        """An eight-pointed star. On a card with no panel, it holds the corner's number."""
        self._statements.append(Message("first.about_medallion"))
        self._add("window", at=window, fill=NIGHT, stroke=GOLD, stroke_width=0.4, radius=_RADIUS)
        room = self._clear_of_ribbon(window)
        (x, y), across = room.centre, min(_WIDEST_MEDALLION, room.height - 2 * GAP)
        self._add("rule", at=Rect(window.x + 3, y, window.width - 6, 0.0), shape="line", stroke=GOLD)
        self._add("star", at=Rect.around(x, y, across * 0.71, across * 0.71), fill=GOLD)
        self._add("points", like="star", rotate=45)
        disc = {"at": Rect.around(x, y, across * 0.64, across * 0.64), "shape": "circle", "fill": IVORY}
        if self._roles.corner and not self._plan.panel:
            text = {"text": _cell_of(self._roles.corner), "font": "display", "size": round(1.3 * across)}
            self._add("disc", **disc, stroke=NIGHT, **text, color=NIGHT)
        else:
            self._add("disc", **disc, stroke=NIGHT, image=self._look.emblem, tint=NIGHT)

    def _panel(self, panel: Rect) -> None:
        plan = self._plan
        self._statements.append(Message("first.about_panel"))
        self._add("panel", at=panel, fill=IVORY, radius=_RADIUS)
        room = panel.inset(PADDING)
        room = room._replace(y=room.y + plan.ribbon / 2, height=room.height - plan.ribbon / 2)
        self._add("body", at=room, flow="column", gap=sizing.LINE_GAP, valign="bottom")
        if self._lines:
            self._add("words", inside="body", flow="column", gap=sizing.LINE_GAP, valign="middle", grow=True)
        is_short = all(line.column.longest <= _LONGEST_CENTRED and not line.parts for line in self._lines)
        for line in self._lines:
            self._add(
                self._name_for("details" if line.parts else line.header or line.column.header, "line"),
                inside="words",
                when=line.when,
                text=self._in_languages(partial(line.text, self._label)),
                size=plan.text_pt - (line.kind in ("flavour", "detail", "keyword")),
                font="bold" if line.kind == "keyword" else None,
                align="centre" if is_short else None,
                **({"italic": True, "color": _BROWN} if line.kind == "flavour" else {}),
            )
        for column in self._roles.unfilled:
            line = PanelLine("detail", column, column.label)
            text = self._in_languages(partial(line.text, self._label))
            self._add(
                self._name_for(column.header, "line"),
                inside="body",
                when=line.when,
                text=text,
                size=plan.text_pt - 1,
            )
        if plan.strip.down:
            self._numbers(room.width)

    def _numbers(self, width: float) -> None:
        numbers, strip = self._roles.numbers, self._plan.strip
        self._statements.append(Message("first.about_numbers"))
        ground = {"fill": NIGHT, "radius": 1.5, "padding": 0}
        self._add("numbers", inside="body", when=any_filled(numbers), height=strip.height, **ground)
        step = width / strip.across
        shared = {"inside": "numbers", "width": step - _NUMBER_GAP, "align": "centre"}
        label = {
            **shared,
            "height": strip.label_height,
            "font": "bold",
            "size": sizing.LABEL_PT,
            "color": GOLD,
        }
        value = {**shared, "height": sizing.NUMBER_HEIGHT, "font": "display", "size": sizing.NUMBER_PT}
        for number, column in enumerate(numbers):
            down, across = divmod(number, strip.across)
            spare = max(0, (down + 1) * strip.across - len(numbers))
            x = (across + spare / 2) * step + _NUMBER_GAP / 2
            y = sizing.STRIP_PADDING + down * (strip.label_height + sizing.NUMBER_HEIGHT)
            words = self._in_languages(partial(self._label, column.label))
            name = self._add(self._name_for(f"{column.header} label", "label"), **label, x=x, y=y, text=words)
            label = label if number else {"like": name}
            text = f"{{{{ {column.printed} | default('–') }}}}" if any_filled([column]) else _cell_of(column)
            name = self._name_for(column.header, "number")
            self._add(name, **value, x=x, y=y + strip.label_height, text=text)
            value = value if number else {"like": name}


def _cell_of(column: ListColumn) -> str:
    return f"{{{{ {column.printed} }}}}"


def _chosen_by(column: ListColumn, choices: Mapping[str, str], otherwise: str) -> str:
    pairs = ", ".join(f"{in_jinja(cell)}: '{choice}'" for cell, choice in choices.items())
    return f"{{{{ {{{pairs}}}[{column.name}] | default({otherwise}) }}}}"


def _by_type(roles: Roles, choices: Sequence[str], first: int) -> str:
    """A value that gives each of the commonest types the next of `choices`, from the one at `first`."""
    usual = choices[first % len(choices)]
    if not (column := type_column(roles)):
        return usual
    chosen = zip(commonest_types(column), islice(cycle(choices), first, None), strict=False)
    return _chosen_by(column, dict(chosen), in_jinja(usual))


def _colour_in(column: ListColumn) -> str:
    """A suit's colour prints better than the screen colour of its name."""
    suits = {cell: suit.color for cell in column.texts if (suit := vocabulary.known_suit(cell))}
    own = f"{column.name} or '{NIGHT}'"
    return _chosen_by(column, suits, own) if suits else f"{{{{ {own} }}}}"


def folder_of(picture: ArtColumn) -> str:
    if picture.folder is not None:
        return picture.folder
    return "." if any("/" in cell or "\\" in cell for cell in picture.missing) else _ART_FOLDER


def _fit(picture: ArtColumn, window: Rect) -> str:
    """Pictures that are not there yet may have any shape."""
    return "cover" if picture.files and all(may_fill(file, window) for file in picture.files) else "contain"


def _image_keys(picture: ArtColumn) -> dict[str, object]:
    start = "" if (folder := folder_of(picture)) == "." else as_path(folder + "/")
    return {"image": f"{start}{{{{ {picture.column.name} }}}}", "optional": True}
