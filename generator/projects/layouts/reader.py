"""Reads `[layout]`: each layout's boxes, with what they inherit."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from generator.errors import PrintplayError, Source
from generator.geometry.lattice import CELL_SHAPES
from generator.messages import Message, nearest
from generator.projects.expressions.sandbox import Expression, is_one_expression
from generator.projects.layouts import keys
from generator.projects.layouts.settings import DEEPEST, Reading, Setting, names_in
from generator.projects.lists.columns import column_name, meaning_of, plain
from generator.projects.lists.model import ANY_LANGUAGE
from generator.projects.lists.vocabulary import OPPOSITES, SIDES
from generator.projects.model import Box, BoxGrid
from generator.read.fields import Field, plain_key, shown
from generator.text.bidi import ARROWS

MOST_LAYOUTS, MOST_BOXES = 200, 300
_OF_A_CELL, _INDEX = ("cell", "cell_name"), "index"
_TELLING, _PRINTING = ("fill", "when"), ("text", "image", "when")
#: Alone, these may be "correct" and "remaining".
_ALSO_WORDS = {"right", "left", "راست"}
#: These would be untrue in a mirror. A translator who says "right to left" has allowed for one.
_ONE_WAY = re.compile("چپ به راست|^[↻↺⟳⟲]$")
_COMPASSES = {*"nesw"}, {*"urdl"}, {*"bingo"}
_HIGHEST_BAND_MM = 20
#: In words.
_LONGEST_LABEL = 2
_OWN_KEYS = ("extends", "mirror")
_GRID_READERS: Mapping[str, keys.Reader] = {
    "shape": keys.choice(*CELL_SHAPES),
    "side": keys.number(1, 1200),
    "color": keys.colour,
    "stroke_width": keys.READERS["stroke_width"],
    "numbered": keys.flag,
}


class BoxRule(NamedTuple):
    """A box before a row fills it in."""

    #: With all that is fixed.
    box: Box
    #: The rest, by key.
    settings: Mapping[str, Setting]
    #: The list that it is repeated for, and the name of each item.
    each: Setting | None
    item: str
    #: The names that its repeat and those around it give.
    repeated: frozenset[str]
    #: Whether nothing could set its repeats apart.
    piles_up: bool = False


class Layout(NamedTuple):
    name: str
    key: Source
    rules: tuple[BoxRule, ...]
    #: Itself, and those that it extends.
    family: frozenset[str]

    @property
    def settings(self) -> Iterator[Setting]:
        return (setting for rule in self.rules for setting in (*rule.settings.values(), rule.each) if setting)

    @property
    def texts(self) -> Iterator[Setting]:
        return (rule.settings["text"] for rule in self.rules if "text" in rule.settings)


class _LayoutDraft(NamedTuple):
    """Each box's values by key, `mirror` for all of them, and the layouts that these came from."""

    boxes: dict[str, dict[str, Any]]
    mirror: bool | None
    family: frozenset[str]


def read_layouts(
    table: Field, reading: Reading, translated: Callable[[Setting], Setting]
) -> dict[str, Layout]:
    """A layout with mistakes is kept without the keys that have them, so that its rows are still checked."""
    if len(table.names()) > MOST_LAYOUTS:
        raise PrintplayError("project.too_many_layouts", limit=MOST_LAYOUTS)
    reader = _LayoutReader(table, reading, translated)
    return {name: reader.layout(name) for name in table.names()}


class _LayoutReader:
    def __init__(self, table: Field, reading: Reading, translated: Callable[[Setting], Setting]) -> None:
        #: A text that several boxes inherit is translated once, under the key where it is written.
        self._translated = cache(translated)
        self._table, self._reading, self._findings = table, reading, reading.findings
        self._drafts: dict[str, _LayoutDraft] = {}

    def layout(self, name: str) -> Layout:
        boxes, mirror, family = self._draft(name, ())
        rules: dict[str, BoxRule] = {}
        if mirror is None and (plain(name) in SIDES or _names_sides(boxes) or self._is_one_way(boxes)):
            mirror = False
        for box in boxes:
            self._add_rule(box, boxes, mirror, rules, ())
        marked = _with_fills_kept(list(_with_piles_marked(rules)), self._reading.values)
        return Layout(name, self._table[name].source, tuple(marked), family)

    def _is_one_way(self, boxes: Mapping[str, dict[str, Any]]) -> bool:
        texts = (self._translated(values["text"]) for values in boxes.values() if "text" in values)
        return any(_ONE_WAY.search(t) for text in texts for one in text.versions for t in one.typed.values())

    def _draft(self, name: str, heirs: tuple[str, ...]) -> _LayoutDraft:
        if name not in self._drafts:
            draft = _LayoutDraft({}, None, frozenset([name]))
            with self._findings.catching(self._table[name].source):
                draft = self._read(self._table.table(name), draft, (*heirs, name))
            self._drafts[name] = draft
        return self._drafts[name]

    def _read(self, table: Field, draft: _LayoutDraft, heirs: tuple[str, ...]) -> _LayoutDraft:
        boxes, mirror, family = draft
        with self._findings.catching(table["extends"].source):
            for parent in self._parents(table, heirs):
                inherited = self._draft(parent, heirs)
                boxes |= {name: boxes.get(name, {}) | values for name, values in inherited.boxes.items()}
                mirror = mirror if inherited.mirror is None else inherited.mirror
                family |= inherited.family
        with self._findings.catching(table["mirror"].source):
            mirror = keys.flag(_not_a_box(table, "mirror")) if "mirror" in table else mirror
        names = [name for name in table.names() if name not in _OWN_KEYS]
        if len({*boxes, *names}) > MOST_BOXES:
            raise PrintplayError("project.too_many_boxes", limit=MOST_BOXES)
        for name in names:
            with self._findings.catching(table[name].source):
                if not isinstance(table[name].value, dict):
                    raise PrintplayError("project.not_a_box", layout=heirs[-1], key=name)
                own = {"source": table[name].source, **self._values(table.table(name), boxes)}
                boxes[name] = boxes.get(name, {}) | own
        return _LayoutDraft(boxes, mirror, family)

    def _parents(self, table: Field, heirs: tuple[str, ...]) -> Iterator[str]:
        given = _not_a_box(table, "extends") if "extends" in table else []
        for parent in given if isinstance(given, list) else [given]:
            name = keys.name_among(self._table.names(), plain_key(str(parent)), "project.unknown_layout")
            if name in heirs or len(heirs) > DEEPEST:
                raise PrintplayError("project.circle", names=[*heirs, name], limit=DEEPEST)
            yield name

    def _values(self, table: Field, earlier: Mapping[str, dict[str, Any]]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        # These give several values, which the box's other keys then change.
        first = ("like", "at")
        names = self._reading.known_keys(table, keys.BOX_KEYS)
        for name in sorted(names, key=lambda name: first.index(name) if name in first else len(first)):
            with self._findings.catching(table[name].source):
                if name == "like":
                    other = keys.name_among(
                        earlier, plain_key(table[name].text()), "project.unknown_earlier_box"
                    )
                    values |= {key: value for key, value in earlier[other].items() if key != "source"}
                elif name == "at":
                    values |= self._place(table)
                elif name == "grid":
                    values[name] = self._grid(table.table(name))
                elif name == "each":
                    values[name] = self._each(table[name])
                elif name == "as":
                    values[name] = _item_name(table[name].text())
                elif name == "dash" and isinstance(lengths := table[name].value, list):
                    values[name] = keys.dashes(" ".join(map(str, lengths)))
                elif name == "inside":
                    values[name] = plain_key(table[name].text()), table[name].source
                else:
                    values[name] = _settled(name, self._reading.setting(table, name))
        return values

    def _each(self, given: Field) -> Setting:
        """An expression, which needs no braces, or a list."""
        if isinstance(data := given.value, str) and not is_one_expression(data):
            data = f"{{{{ {data} }}}}"
        return self._reading.value(given.source, data, self._translated)

    def _place(self, table: Field) -> dict[str, object]:
        given = table["at"].value
        if not isinstance(given, list) or len(given) != len(keys.PLACE):
            raise PrintplayError("project.bad_place", value=shown(given))
        key = table["at"].source
        return {
            name: _settled(name, Setting(key, {ANY_LANGUAGE: self._reading.given(value, name)}))
            for name, value in zip(keys.PLACE, map(keys.one_value, given), strict=True)
        }

    def _grid(self, table: Field) -> BoxGrid | None:
        values: dict[str, Any] = {"shape": "square"}
        for name in dict.fromkeys(("side", *self._reading.known_keys(table, _GRID_READERS))):
            with self._findings.catching(table[name].source):
                values[name] = _GRID_READERS[name](keys.one_value(table[name].value))
        return BoxGrid(**values) if "side" in values else None

    def _add_rule(
        self,
        name: str,
        boxes: Mapping[str, dict[str, Any]],
        mirror: bool | None,
        rules: dict[str, BoxRule],
        within: tuple[str, ...],
    ) -> None:
        """A box comes after the one that it is inside, wherever that is given."""
        if name in rules:
            return
        values = dict(boxes[name])
        parent, key = values.pop("inside", ("", None))
        if parent and parent not in boxes:
            hint = nearest(parent, [other for other in boxes if other != name])
            self._findings.mistake_in(key, Message("project.unknown_box", name=parent, hint=hint))
        elif parent in (*within, name) or (parent and len(within) > DEEPEST):
            self._findings.mistake_in(
                key, Message("project.circle", names=[*within, name, parent], limit=DEEPEST)
            )
        elif parent:
            self._add_rule(parent, boxes, mirror, rules, (*within, name))
            if _depth(parent, rules) >= DEEPEST:
                self._findings.mistake_in(
                    key, Message("project.circle", names=[name, parent, "…"], limit=DEEPEST)
                )
            else:
                around = rules[parent].box
                values["inside"], mirror = parent, None if around.mirror_is_assumed else around.mirror
        outer = rules[parent] if "inside" in values else None
        repeated = outer.repeated if outer else frozenset()
        values["labels"] = (name, *(outer.box.labels if outer else ()))
        if outer and outer.box.stamp:
            values.setdefault("stamp", True)
        if outer and "map" in outer.settings:
            repeated |= {*_OF_A_CELL}
            mirror = False
            values["fills_cell"] = values.keys().isdisjoint((*keys.PLACE, "shape"))
        if "as" in values and "each" not in values:
            self._findings.mistake_in(values["source"], Message("project.as_without_each"))
        each, item = values.pop("each", None), values.pop("as", "item")
        if each:
            repeated |= {item, _INDEX}
        if "columns" in values:
            values.setdefault("flow", "row")
        if "text" in values:
            values["text"] = self._translated(values["text"])
        settings = {key: value for key, value in values.items() if isinstance(value, Setting)}
        fixed = {key: value for key, value in values.items() if key not in settings}
        fixed["mirror_is_assumed"] = mirror is None and "mirror" not in values
        fixed.setdefault("mirror", mirror is not False)
        fixed["shows_data"] = bool(names_in(filter(None, [settings.get("fill"), each])) - {"range"})
        fixed["is_conditional"], fixed["has_chosen_fill"] = "when" in settings, "fill" in settings
        fixed["is_needle"] = "rotate" in settings and values.keys().isdisjoint(
            ("text", "image", "grid", "map")
        )
        fixed["is_marker"] = bool(names_in(settings[key] for key in keys.PLACE[:2] if key in settings))
        fixed["keeps_fill"] = not repeated.isdisjoint(
            names_in(settings[k] for k in _TELLING if k in settings)
        )
        if (image := settings.get("image")) and ANY_LANGUAGE in image.by_language:
            fixed["is_backdrop"] = all(meaning_of(one) in ("type", "colour") for one in names_in([image]))
        lengths = (settings[side] for side in keys.PLACE[2:] if side in settings)
        fixed["is_bar"] = bool(names_in(lengths)) and "text" not in settings
        fixed["keeps_fill"] |= fixed["is_bar"]
        rules[name] = BoxRule(Box(name, order=len(rules), **fixed), settings, each, item, repeated)


def _names_sides(boxes: Mapping[str, Mapping[str, Any]]) -> bool:
    """Whether boxes say where they lie, by a column, a label or a word in their condition."""
    said, texts = list[set[str]](), list[str]()
    for values in boxes.values():
        if "inside" not in values:
            columns = names_in(values[key] for key in ("text", "image") if key in values)
            if len(columns) == 1 and columns <= SIDES - _ALSO_WORDS:
                return True
            typed = [text for key in ("text", "when") if key in values for text in values[key].typed.values()]
            texts += typed
            phrases = [plain(phrase).split() for text in typed for phrase in re.split("['\"]", text)]
            # A sentence may speak of the player on the left.
            said.append({word for phrase in phrases if len(phrase) <= _LONGEST_LABEL for word in phrase})
            said[-1].update(*(column.split("_") for column in columns))
        elif each := values.get("each"):
            said += ({item} for item in re.findall(r"\w+", plain(str([leaf.typed for leaf in each.leaves]))))
    # What points under "Turn right" points there in every language.
    points = any("rotate" in one and "text" not in one for one in boxes.values()) or not set(
        texts
    ).isdisjoint(ARROWS)
    if points and any(SIDES.intersection(plain(text).split()) for text in texts):
        return True
    return any(
        all({word} in (own & words for own in said) for word in words) for words in (*OPPOSITES, *_COMPASSES)
    )


def _with_piles_marked(rules: Mapping[str, BoxRule]) -> Iterator[BoxRule]:
    flows = {name for name, rule in rules.items() if rule.box.flow or "flow" in rule.settings}
    parents = {rule.box.inside for rule in rules.values()}
    for name, rule in rules.items():
        is_fixed = rule.settings.keys().isdisjoint((*keys.PLACE, "rotate", "padding", "when", "shape"))
        yield rule._replace(piles_up=is_fixed and name not in parents and rule.box.inside not in flows)


def _with_fills_kept(rules: Sequence[BoxRule], values: Collection[str]) -> Iterator[BoxRule]:
    """A fill that alone shows a column is printed in every ink, if it is compared or is only a band."""
    shown = (rule for rule in rules if "text" in rule.settings or "image" in rule.settings)
    printed = names_in(one for rule in shown for key, one in rule.settings.items() if key in _PRINTING)
    for rule in rules:
        fill, height = rule.settings.get("fill"), rule.box.height
        is_band = height and not height.is_share and height.amount <= _HIGHEST_BAND_MM
        names = names_in([fill]) if fill else set()
        is_telling = fill and (
            (is_band and names - {*values}) or any(one.compared for one in fill.expressions)
        )
        yield (
            rule._replace(box=rule.box._replace(keeps_fill=True))
            if is_telling and not names & printed
            else rule
        )


def _item_name(typed: str) -> str:
    if not (name := column_name(typed)).isidentifier() or name in (*_OF_A_CELL, _INDEX, "row", "loop"):
        raise PrintplayError("project.bad_name", name=typed)
    return name


def _depth(name: str | None, rules: Mapping[str, BoxRule]) -> int:
    return 1 + _depth(rules[name].box.inside, rules) if name else 0


def _not_a_box(table: Field, name: str) -> object:
    if isinstance(table[name].value, dict):
        raise PrintplayError("project.reserved_box", name=name)
    return table[name].value


def _settled(name: str, setting: Setting) -> object:
    """A fixed value is read at once, and so is checked even in a box that no row shows."""
    if name not in keys.READERS:
        return setting
    fixed = [keys.READERS[name](v) for v in setting.by_language.values() if not isinstance(v, Expression)]
    return setting if setting.fixed is None else fixed[0]
