"""One change to a design, as the page sends it, and what it does to the design's tables and to its text.

Every line of the text that no edit touches stays as it was typed.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from difflib import SequenceMatcher
from pathlib import PureWindowsPath
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from generator.digits import latin_digits
from generator.errors import KeyPath, PrintplayError, refuse
from generator.preview.workspace import SPREADSHEET_SUFFIXES
from generator.read.fields import LONGEST_MESSAGE, plain_key
from generator.read.toml import in_toml, key_in_toml, key_lines, parse_toml

MOST_EDITS = 5000
#: Not a key of the file: under it stands each layout's boxes, in the order that they are to be drawn.
ORDER = "order"
#: The page changes nothing else, so a request cannot choose the game.
_TABLES = ("text", "suits", "deck", "rules", "board", "back", "logo", "layout", "map", "font", "icons", ORDER)
#: Of these tables it changes only some keys of one member. A language can also be added or removed whole.
_MEMBER_KEYS = {
    "piece": ("size", "front", "back", "when", "count", "seeds", "list"),
    "languages": ("fallback", "digits", "messages", "source"),
}
_FILE_KEYS = ("logo", "image", "font", "icons", "list", "messages")
_DEEPEST, _LONGEST_KEY, _LONGEST_LIST = 5, 200, 300
#: No file can hold a lone surrogate, and a design with a zero byte is not read as text.
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
#: A table this deep is written on its key's line: a message's forms, a suit's names or a layout's box.
_INLINE_FROM = 3
_BLANK_OR_COMMENT = re.compile(r"""\s*(#(?!.*("{3}|'{3})).*)?""")
_COMMENT = re.compile(r"""(?:[^#"']|"(?:\\.|[^"\\])*"|'[^']*')*+(#.*)""")
#: A board's map is written as it looks, a row to a line.
_MAP = re.compile(r"[\w.?#*+~ \n-]+")
_HEADER = re.compile(r"\s*\[")


class Edit(NamedTuple):
    path: KeyPath
    #: `None` takes the key away.
    value: Any
    #: If `value` is one item of the list at `path`: its place, and the list if the design gives none.
    place: int | None = None
    items: Sequence[Any] = ()

    def as_json(self) -> dict[str, Any]:
        return {"key": list(self.path), "value": self.value}


def read_edits(given: object) -> tuple[Edit, ...]:
    """From the JSON `[{"key": ["text", "en", "title"], "value": "Mars"}]`."""
    if not isinstance(given, list):
        raise _malformed()
    if len(given) > MOST_EDITS:
        raise PrintplayError("editing.too_many_edits", limit=MOST_EDITS)
    return tuple(map(_edit, given))


def _edit(given: object) -> Edit:
    if not (isinstance(given, dict) and set(given) - {"list"} == {"key", "value"}):
        raise _malformed()
    path, value, items, place = given["key"], given["value"], given.get("list", ()), None
    if not (isinstance(path, list) and path):
        raise _malformed()
    if items:
        *path, place = path
        if not (isinstance(items, list) and type(place) is int and place in range(len(items))):
            raise _malformed()
    edit = Edit(tuple(path), value, place, items)
    _check_path(edit.path)
    if value is not None or items:
        _check_value(edit.path, [*items, value] if items else value)
    if not (path and _is_editable(edit)):
        raise _malformed()
    return edit


def _is_editable(edit: Edit) -> bool:
    table, *inner = edit.path
    if table == ORDER:
        return len(inner) == 1 and isinstance(edit.value, list)
    if table == "languages" and len(inner) < 2:
        return edit.value is None or (
            bool(inner) and isinstance(edit.value, dict) and {*edit.value} <= {*_MEMBER_KEYS[table]}
        )
    if table == "piece" and inner[1:] == ["list"]:
        # The page lists a folder's spreadsheets, but shows none of its text files.
        return PureWindowsPath(str(edit.value)).suffix.lower() in SPREADSHEET_SUFFIXES
    return table in _TABLES or (len(inner) > 1 and inner[1] in _MEMBER_KEYS.get(table, ()))


def _check_path(path: tuple[Any, ...]) -> None:
    if len(path) > _DEEPEST or not all(_is_text(key, _LONGEST_KEY) and key.strip() for key in path):
        raise _malformed()


def _check_value(path: KeyPath, value: object, in_list: bool = False) -> None:
    if isinstance(value, dict) and not in_list:
        for key, inner in value.items():
            _check_path((*path, key))
            _check_value((*path, key), inner)
    elif isinstance(value, list) and not in_list and len(value) <= _LONGEST_LIST:
        for item in value:
            _check_value(path, item, True)
    elif isinstance(value, str) and len(value) > LONGEST_MESSAGE:
        raise PrintplayError("design.too_long", length=len(value), limit=LONGEST_MESSAGE)
    elif isinstance(value, str) and _is_text(value, LONGEST_MESSAGE):
        name = PureWindowsPath(value.strip())  # It reads both systems' separators and roots.
        if _names_a_file(path) and (name.anchor or ".." in name.parts or value.lstrip().startswith("~")):
            raise PrintplayError("editing.outside", file=value)
    elif not (isinstance(value, int | float) and abs(value) < 1e9):
        raise _malformed()


def _names_a_file(path: KeyPath) -> bool:
    keys = {"layout": path[3:], "piece": path[2:], "languages": path[2:3], "text": (), ORDER: ()}
    return any(plain_key(key) in _FILE_KEYS for key in keys.get(path[0], path))


def _is_text(value: object, longest: int) -> bool:
    return isinstance(value, str) and len(value) <= longest and not _UNWRITABLE.search(value)


def _malformed() -> PrintplayError:
    return PrintplayError("editing.malformed")


def typed_key(table: Mapping[str, Any], key: str) -> str:
    """`key` as `table` spells it, if it has it: `Hand-Size` for `hand_size`."""
    return next((typed for typed in table if plain_key(typed) == plain_key(key)), key)


def value_at(table: Any, path: Iterable[str]) -> Any:
    """`None` if the design does not give it."""
    for key in path:
        table = table.get(typed_key(table, key)) if isinstance(table, Mapping) else None
    return table


def pieces_in(table: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Each `[[piece]]` by the name of its part, which is how an edit names it."""
    given = value_at(table, ["piece"])
    pieces = (piece for piece in (given if isinstance(given, list) else [given]) if isinstance(piece, dict))
    named = ((unicodedata.normalize("NFC", str(value_at(piece, ["name"]))), piece) for piece in pieces)
    return {"-".join(latin_digits(name).lower().split()): piece for name, piece in named}


def _with_pieces_named(root: Mapping[str, Any]) -> dict[str, Any]:
    others = {key: value for key, value in root.items() if plain_key(key) != "piece"}
    return others | {"piece": pieces_in(root)}


def values_in(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each single value of a design's tables, with its key. The items of a list count from 1."""
    value = value if path else _with_pieces_named(value)
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from values_in(inner, (*path, key))
    else:
        yield path, value


def edited(table: Mapping[str, Any], edits: Iterable[Edit]) -> dict[str, Any]:
    """A copy of a design's root table with the edits made, in order."""
    result = deepcopy(dict(table))
    for path, value, place, items in edits:
        owner, before = result, table
        if path[0] == "piece":
            owner, before, path = pieces_in(result).get(path[1], {}), {}, path[2:]
        if place is not None:
            own = value_at(owner, path)
            items = own if isinstance(own, list) and len(own) == len(items) else items
            value = [value if at == place else item for at, item in enumerate(items)]
        if path[0] == ORDER:
            _reorder(value_at(result, ["layout", path[1]]), value)
        else:
            _make(owner, before, path, value)
    return result


def _reorder(layout: object, names: Sequence[str]) -> None:
    """Keys that are not among `names` keep their places."""
    if isinstance(layout, dict):
        named = [
            key for key in dict.fromkeys(typed_key(layout, str(name)) for name in names) if key in layout
        ]
        moved = iter(named)
        for key in [next(moved) if key in named else key for key in layout]:
            layout[key] = layout.pop(key)


def _box_orders(table: Mapping[str, Any]) -> dict[str, list[str]]:
    layouts = value_at(table, ["layout"])
    return {
        name: [key for key, box in layout.items() if isinstance(box, dict)]
        for name, layout in (layouts.items() if isinstance(layouts, dict) else ())
        if isinstance(layout, dict)
    }


def difference(table: Mapping[str, Any], wanted: Mapping[str, Any]) -> list[Edit]:
    """The edits that make `wanted` of `table`."""
    edits = list(_changed_keys(_with_pieces_named(table), _with_pieces_named(wanted), ()))
    orders = _box_orders(edited(table, edits))
    reordered = ((name, boxes) for name, boxes in _box_orders(wanted).items() if boxes != orders.get(name))
    return edits + [Edit((ORDER, name), boxes) for name, boxes in reordered]


def _changed_keys(table: Mapping[str, Any], wanted: Mapping[str, Any], path: KeyPath) -> Iterator[Edit]:
    for key in {**table, **wanted}:
        own, other = table.get(key), wanted.get(key)
        # A table of the root is made member by member, since only those may be edited.
        own = {} if own is None and not path and isinstance(other, dict) else own
        if isinstance(own, dict) and isinstance(other, dict):
            yield from _changed_keys(own, other, (*path, key))
        elif not is_same(own, other):
            yield Edit((*path, key), other)


def is_same(one: object, other: object) -> bool:
    """Unlike `==`, this tells `true` from `1`."""
    return json.dumps(one, sort_keys=True, default=repr) == json.dumps(other, sort_keys=True, default=repr)


def _make(table: dict[str, Any], before: object, path: KeyPath, value: object) -> None:
    key = typed_key(table, path[0])
    old = value_at(before, [key])
    if len(path) == 1 and value is None:
        table.pop(key, None)
    elif len(path) == 1:
        table[key] = deepcopy(value)
    elif value is not None or isinstance(table.get(key), dict):
        if not isinstance(table.get(key), dict):
            table[key] = {}
        _make(table[key], old, path[1:], value)
        # A table that only the draft had made goes with its last key.
        if not table[key] and not isinstance(old, dict):
            del table[key]


def rewritten(typed: str, edits: Sequence[Edit], file: str) -> str:
    """The result is read back before it is given, so a file that cannot be edited rightly is refused."""
    table, valid, slips = parse_toml(typed, file)
    refuse([slip for _, slip in slips])
    wanted = edited(table, edits)
    if is_same(wanted, table) and _box_orders(wanted) == _box_orders(table):
        return typed
    ending = "" if valid.endswith("\n") else "\n"
    # Among dotted keys, such as `text.en.title = "Mars"`, a new table cannot have a header.
    for inline in (False, True):
        with suppress(TOMLKitError, PrintplayError):
            document = tomlkit.parse(valid + ending)
            _bring_up_to_date(document, table, wanted, 1, inline)
            text = _as_typed(typed, valid, tomlkit.dumps(document).removesuffix(ending))
            for layout, boxes in _box_orders(wanted).items():
                if boxes != _box_orders(parse_toml(text, file).table).get(layout):
                    text = _with_boxes_in_order(text, layout, boxes, file)
            written = parse_toml(text, file).table
            if is_same(written, wanted) and _box_orders(written) == _box_orders(wanted):
                return text
    raise PrintplayError("editing.cannot_rewrite", file=file)


def _with_boxes_in_order(text: str, layout: str, boxes: Sequence[str], file: str) -> str:
    """Each box's lines move with the comments above them. One that had a header is put on a line."""
    table, valid, _ = parse_toml(text, file)
    lines, starts, path = text.split("\n"), key_lines(valid), ("layout", plain_key(layout))
    blocks, taken = dict[str, list[str]](), set[int]()
    for box in boxes:
        own = [line - 1 for key, line in starts.items() if key[:3] == (*path, plain_key(box))]
        if not own:
            return text
        first = min(own)
        end = min((line - 1 for line in starts.values() if line - 1 > max(own)), default=len(lines))
        while _BLANK_OR_COMMENT.fullmatch(lines[end - 1]):
            end -= 1
        blocks[box] = lines[first:end]
        if _HEADER.match(lines[first]):
            comments = [found[1] for line in blocks[box] if (found := _COMMENT.match(line))]
            blocks[box] = [*comments, f"{key_in_toml(box)} = {in_toml(value_at(table, [*path, box]))}"]
        while lines[first - 1].lstrip().startswith("#"):
            first -= 1
            blocks[box].insert(0, lines[first])
        taken |= {*range(first, end)}
    moved = [line for block in blocks.values() for line in block]
    if starts[path] - 1 in taken:
        moved.insert(0, f"[layout.{key_in_toml(layout)}]")
    rest = [line for at, line in enumerate(lines) if at not in taken]
    return "\n".join([*rest[: min(taken)], *moved, *rest[min(taken) :]])


def _bring_up_to_date(
    table: Any, old: Mapping[str, Any], new: Mapping[str, Any], depth: int, inline: bool
) -> None:
    inline = inline or isinstance(table, InlineTable)
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict) and value:
            _bring_up_to_date(table[key], old[key], value, depth + 1, inline)
        elif depth == 1 and plain_key(key) == "piece" and isinstance(value, list):
            for piece in zip(table[key], old[key], value, strict=True):
                _bring_up_to_date(*piece, _INLINE_FROM, inline)
        elif key not in old or not is_same(old[key], value):
            table[key] = _item(value, depth, inline or key in old)
    for key in old.keys() - new.keys():
        del table[key]


def _item(value: Any, depth: int, inline: bool) -> Any:
    if _is_map(value):
        return tomlkit.value(f'"""\n{value}"""')
    if isinstance(value, list) and value and all(map(_is_map, value)):
        return tomlkit.value("[\n" + "".join(f'"""\n{text}""",\n' for text in value) + "]")
    if not isinstance(value, dict) or inline or depth >= _INLINE_FROM:
        return tomlkit.value(in_toml(value))
    table = tomlkit.table()
    table.update({key: _item(inner, depth + 1, False) for key, inner in value.items()})
    return table


def _is_map(value: object) -> bool:
    return isinstance(value, str) and "\n" in value and bool(_MAP.fullmatch(value))


def _as_typed(typed: str, valid: str, changed: str) -> str:
    """`valid` is `typed` line for line, with Latin digits and so on. Its unchanged lines are put back."""
    own, before, after = typed.split("\n"), valid.split("\n"), changed.split("\n")
    lines: list[str] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        new, at = own[start:end] if kind == "equal" else after[new_start:new_end], len(lines)
        # A new key follows the key before it, and not a comment that is about the next table.
        if kind == "insert" and not any(map(_HEADER.match, new)):
            while at and _BLANK_OR_COMMENT.fullmatch(lines[at - 1]):
                at -= 1
        lines[at:at] = new
    # What is left is the closing fence of a design that was copied from a web page.
    return "\n".join([*lines, *own[len(before) :]])
