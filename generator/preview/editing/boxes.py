"""A piece as the page edits it: its layouts' boxes, each key's value, and the layout that gives it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from generator.design.branding import ICONS
from generator.design.model import Design
from generator.design.options import CARDS
from generator.errors import PrintplayError
from generator.preview.editing.columns import CardTable, box_offers, lists_of, terms_in, types_in
from generator.preview.editing.edits import pieces_in, value_at
from generator.preview.editing.texts import by_language
from generator.preview.workspace import Target
from generator.projects.expressions.sandbox import has_expression
from generator.projects.layouts import keys
from generator.projects.model import Box, PieceSet, Project, Side
from generator.read.fields import plain_key
from generator.read.pictures import names_a_picture

#: The keys whose controls show the value as it is read, and not as it is written.
_READ = ("color", "fill", "stroke", "tint", "size", "align", "shape", "fit", "flow")
_EDITED = (*keys.PLACE, *_READ, "font", "text", "image", "when", "inside", "map")


class _Layouts:
    """A design's `[layout]`, as it is written."""

    def __init__(self, table: Mapping[str, Any], columns: Mapping[str, str]) -> None:
        """`columns` has the expression of each, by its name."""
        self._own = _plain(value_at(table, ["layout"]))
        self._columns = columns
        self.boxes = {
            name: {box: _plain(given) for box, given in _plain(own).items() if isinstance(given, dict)}
            for name, own in self._own.items()
        }
        self.lines = {name: list(self._lineage(name)) for name in self._own}

    def _lineage(self, name: str) -> Iterator[str]:
        """A layout and those that it extends, from the one whose keys win."""
        seen, waiting = set(), [name]
        while waiting:
            if (layout := waiting.pop()) not in seen and layout in self._own:
                seen.add(layout)
                yield layout
                parents = value_at(self._own[layout], ["extends"]) or []
                waiting += [plain_key(str(p)) for p in (parents if isinstance(parents, list) else [parents])]

    def described(self, layout: str, design: Design) -> dict[str, Any]:
        """Its boxes by name, in the order that they are drawn."""
        names = dict.fromkeys(box for name in reversed(self.lines[layout]) for box in self.boxes[name])
        return {box: self._box(layout, box, design) for box in names}

    def _box(self, layout: str, box: str, design: Design) -> dict[str, Any]:
        slots = {key: self._slot(layout, box, key) for key in _EDITED}
        words, inside = slots["text"]["value"], slots["inside"]["value"]
        is_split = isinstance(words, dict)
        words = {code: str(text) for code, text in _plain(words).items()} if is_split else str(words or "")
        return {
            "slots": slots,
            "text": by_language(slots["text"]["key"], words, design),
            "inside": inside and plain_key(str(inside)),
            "inherited": any(box in self.boxes[name] for name in self.lines[layout][1:]),
        }

    def _slot(self, layout: str, box: str, key: str, depth: int = 0) -> dict[str, Any]:
        """Where a change to `key` takes effect. One that nothing gives goes where the box is first given."""
        givers = [name for name in self.lines[layout] if box in self.boxes[name]] or [layout]
        for name in givers:
            own, path = self.boxes[name].get(box, {}), ("layout", name, box)
            if key in own:
                return self._value((*path, key), key, own[key])
            if key in keys.PLACE and (place := own.get("at")):
                index = keys.PLACE.index(key)
                return self._value((*path, "at"), key, place[index]) | {"list": place, "index": index}
            if "like" in own and depth < len(self.boxes[name]):
                value = self._slot(name, plain_key(str(own["like"])), key, depth + 1)["value"]
                if value is not None:
                    return self._value((*path, key), key, value)
        return self._value(("layout", givers[-1], box, key), key, None)

    def _value(self, path: tuple[str, ...], key: str, value: Any) -> dict[str, Any]:
        """One that differs by row or by language is `varied`. `column` is the first that it names."""
        varied = isinstance(value, dict) or (isinstance(value, str) and has_expression(value))
        read = Box._field_defaults[key] if key in ("size", "shape", "fit") and value is None else value
        with suppress(PrintplayError):
            read = keys.READERS[key](value) if key in _READ and value and not varied else read
        # The page counts in UTF-16, so it is given the text around the column and not its place.
        named = (
            {"expression": self._columns[name], "before": value[:start], "after": value[end:]}
            for name, start, end in (terms_in(key, value) if isinstance(value, str) else ())
            if name in self._columns
        )
        return {"key": path, "value": value, "read": read, "varied": varied, "column": next(named, None)}


def _plain(table: object) -> dict[str, Any]:
    return {plain_key(key): value for key, value in table.items()} if isinstance(table, dict) else {}


def pieces_of(design: Design) -> Mapping[str, PieceSet]:
    """A project's, or those that a built-in game's design has added."""
    project = design.added or design
    return project.pieces if isinstance(project, Project) else {}


def piece_data(
    design: Design, table: Mapping[str, Any], part: str, target: Target, ui: str
) -> dict[str, Any]:
    """Of the piece that is shown, if the part is one."""
    if not (piece := pieces_of(design).get(part)):
        return {}
    cards = lists_of(target, table).get(part)
    layouts = _Layouts(table, {name: one.expression for name, one in cards.columns.items()} if cards else {})
    pieces = {name: _described(one, layouts.lines) for name, one in pieces_of(design).items()}
    shown, written = pieces[part], _plain(pieces_in(table).get(part))
    return {
        "piece": shown | {side: written.get(side) for side in ("front", "back")},
        "pieces": list(pieces.values()),
        "layouts": {name: layouts.described(name, design) for name in shown["fronts"] + shown["backs"]},
        "tables": {name: {"boxes": own, "line": layouts.lines[name]} for name, own in layouts.boxes.items()},
        "icons": list(_icons(table, target, ui)),
        **(_list_data(piece, cards, table, target) if cards else {}),
    }


def _described(piece: PieceSet, known: Collection[str]) -> dict[str, Any]:
    """With the layouts of its fronts, and of its backs."""

    def layouts(sides: Iterable[Side | None]) -> list[str]:
        return list(dict.fromkeys(side.layout for side in sides if side and side.layout in known))

    return {
        "name": piece.name,
        "size": piece.size or CARDS["poker"],
        "shape": piece.shape,
        "is_sheet": piece.is_sheet,
        "fronts": layouts(entry.front for entry in piece.entries),
        "backs": layouts(entry.back for entry in piece.entries),
    }


def _list_data(piece: PieceSet, cards: CardTable, table: Mapping[str, Any], target: Target) -> dict[str, Any]:
    offers = box_offers(cards, target, table)
    used = {entry.row: [side.layout for side in (entry.front, entry.back) if side] for entry in piece.entries}
    return {
        "columns": [
            {"name": column.header, "expression": column.expression, "offer": offers.get(name)}
            for name, column in cards.columns.items()
        ],
        "types": [
            {
                "name": name,
                "condition": holds,
                "rows": rows,
                "layouts": [*{n for r in rows for n in used.get(r, ())}],
            }
            for name, holds, rows in types_in(cards)
        ],
    }


def _icons(table: Mapping[str, Any], target: Target, ui: str) -> Iterator[dict[str, str]]:
    """Ours, each with a picture, and then the project's own."""
    for name, persian in ICONS.items():
        yield {"name": name, "label": persian if ui == "fa" else name, "url": f"/art/icon-{name}.svg"}
    if folder := value_at(table, ["icons"]):
        files = sorted((target.beside / str(folder)).glob("*"))
        yield from ({"name": path.stem, "label": path.stem} for path in files if names_a_picture(path.name))
