"""Typed reading of a design's tables, with errors that name the key."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from generator.design.model import LONGEST_MESSAGE
from generator.design.spelling import is_persian_code, persian_letters
from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.messages import Message, nearest
from generator.sources import Source

#: A key, after the names of the tables that it lies in.
KeyPath = tuple[str, ...]


def plain_key(key: str) -> str:
    """A key or a choice without the differences of case, padding and separator that people type."""
    return re.sub(r"[-\s]+", "_", latin_digits(key).strip().lower())


def whole_number(value: object) -> int | None:
    """`4`, `4.0`, `"4"` or `"۴"` as 4; anything else as `None`."""
    if isinstance(value, str):
        found = re.fullmatch(r"([-+]?[0-9]{1,18})(\.0*)?", latin_digits(value).strip())
        return int(found[1]) if found else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return value if isinstance(value, int) and not isinstance(value, bool) and abs(value) < 10**18 else None


def hex_colour(text: str) -> str | None:
    """`#1F6FB2`, `1f6fb2`, `#17b` or a CSS colour name as `#rrggbb`; anything else as `None`."""
    text = latin_digits(text).strip().lower()
    if found := re.fullmatch("#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
        return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
    from PIL import ImageColor

    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(text)) if text in ImageColor.colormap else None


class DesignFile(NamedTuple):
    """What every table of one design shares."""

    name: str
    lines: Mapping[KeyPath, int] = {}
    #: `--encoding`, which also holds for the files that the design names.
    encoding: str | None = None
    #: The keys that were left out for their mistakes.
    mistaken: tuple[KeyPath, ...] = ()

    def source(self, path: KeyPath) -> Source:
        """A key in an inline table, or one that is missing, has the line of its table."""
        plain = tuple(map(plain_key, path))
        known = (self.lines.get(plain[:depth]) for depth in range(len(plain), 0, -1))
        return Source(self.name, key=".".join(path), line=next(filter(None, known), 0))


class BadKey(PrintplayError):
    """A mistake that leaving out the key at `path` would mend, so that the rest can still be read."""

    path: KeyPath = ()
    line = 0


class Table:
    """One table of a design, read over the same table of the built-in design."""

    def __init__(
        self, own: Mapping[str, Any], defaults: Mapping[str, Any], file: DesignFile | str, path: KeyPath = ()
    ) -> None:
        self._file = DesignFile(file) if isinstance(file, str) else file
        self._defaults, self._path = defaults, path
        self._own: dict[str, Any] = {}
        for key, value in own.items():
            if plain_key(key) in self._own:
                raise self.error(key, Message("design.key_twice"))
            self._own[plain_key(key)] = value

    @property
    def encoding(self) -> str | None:
        return self._file.encoding

    def is_mistaken(self, key: str) -> bool:
        """Whether `key` has its default only because its own value was refused."""
        return (*self._path, key) in self._file.mistaken

    def source(self, key: str) -> Source:
        return self._file.source((*self._path, key))

    def place(self, key: str) -> Message:
        """The file, line and whole name of `key`, as the `where` of a notice."""
        source = self.source(key)
        name = "design.key_on_line" if source.line else "design.key_in_file"
        return Message(name, file=source.file, line=source.line, key=source.key)

    def error(self, key: str, problem: Message) -> PrintplayError:
        error = BadKey(Message("design.at", place=self.place(key), problem=problem))
        error.path, error.line = (*self._path, key), self.source(key).line
        return error

    def allow(self, keys: Iterable[str]) -> None:
        """Refuse any key but these."""
        known = list(keys)
        for key in self._own:
            if key not in known:
                raise self.error(key, Message("design.unknown_key", hint=nearest(key, known)))

    def names(self) -> list[str]:
        """The built-in keys, then the design's own."""
        return list({**self._defaults, **self._own})

    def sets(self, key: str) -> bool:
        """Whether the design itself gives `key`."""
        return key in self._own

    def __contains__(self, key: str) -> bool:
        return key in self._own or key in self._defaults

    def raw(self, key: str) -> Any:
        if key not in self:
            raise self.error(key, Message("design.missing"))
        return self._own[key] if key in self._own else self._defaults[key]

    def table(self, key: str) -> "Table":
        own = self._own.get(key, {})
        if not isinstance(own, dict):
            raise self._wrong(key, own, "table")
        return Table(own, self._defaults.get(key, {}), self._file, (*self._path, key))

    def tables(self, key: str) -> list["Table"]:
        """Those of `[[key]]`. A lone `[key]` is a list of one."""
        if isinstance(self.raw(key), dict):
            return [Table(self.raw(key), {}, self._file, (*self._path, key))]
        items = self._list(key)
        for item in items:
            if not isinstance(item, dict):
                raise self._wrong(key, item, "table")
        return [Table(item, {}, self._file, (*self._path, key, str(n))) for n, item in enumerate(items)]

    def over(self, defaults: Mapping[str, Any]) -> "Table":
        """The design's own keys, read over other defaults."""
        return Table(self._own, defaults, self._file, self._path)

    def flag(self, key: str) -> bool:
        value = self.raw(key)
        words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
        flag = words.get(plain_key(value)) if isinstance(value, str) else value
        if not isinstance(flag, bool):
            raise self._wrong(key, value, "flag")
        return flag

    def whole(self, key: str) -> int:
        """A whole number whose range is someone else's to judge."""
        return self._whole(key, self.raw(key))

    def number(self, key: str, low: int, high: int) -> int:
        return self._within(key, self.raw(key), low, high)

    def numbers(self, key: str, low: int, high: int) -> tuple[int, ...]:
        return tuple(self._within(key, item, low, high) for item in self._list(key))

    def text(self, key: str, lang: str = "") -> str:
        text = self._text(key, self.raw(key))
        return persian_letters(text) if is_persian_code(lang) else text

    def file_name(self, key: str) -> str:
        return self._file_name(key, self.text(key))

    def file_names(self, key: str) -> tuple[str, ...]:
        """A lone name is a list of one."""
        names = (self.text(key),) if isinstance(self.raw(key), str) else self.texts(key)
        return tuple(self._file_name(key, name) for name in names)

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(self._text(key, item) for item in self._list(key))

    def choice(self, key: str, choices: Sequence[str]) -> str:
        return self._choice(key, self.raw(key), choices)

    def choices(self, key: str, choices: Sequence[str]) -> tuple[str, ...]:
        return tuple(self._choice(key, item, choices) for item in self._list(key))

    def colour(self, key: str) -> str:
        colour = hex_colour(self.text(key))
        if colour is None:
            raise self._wrong(key, self.raw(key), "colour")
        return colour

    def _wrong(self, key: str, value: object, kind: str) -> PrintplayError:
        return self.error(
            key, Message("design.wrong_kind", kind=Message(f"design.{kind}"), value=shown(value))
        )

    def _list(self, key: str) -> list[Any]:
        value = self.raw(key)
        if not isinstance(value, list):
            raise self._wrong(key, value, "list")
        return value

    def _whole(self, key: str, value: object) -> int:
        number = whole_number(value)
        if number is None:
            raise self._wrong(key, value, "number")
        return number

    def _within(self, key: str, value: object, low: int, high: int) -> int:
        number = self._whole(key, value)
        if not low <= number <= high:
            raise self.error(key, Message("design.out_of_range", value=number, low=low, high=high))
        return number

    def _text(self, key: str, value: object) -> str:
        if not isinstance(value, str):
            raise self._wrong(key, value, "text")
        if len(value) > LONGEST_MESSAGE:
            raise self.error(key, Message("design.too_long", length=len(value), limit=LONGEST_MESSAGE))
        return value

    def _file_name(self, key: str, name: str) -> str:
        """TOML reads the `\\n` of a Windows path such as `"art\\new.png"` as a line break."""
        if re.search(r"[\b\t\n\f\r]", name.strip()):
            raise self.error(key, Message("design.toml_backslash"))
        return name.strip().replace("\\", "/")

    def _choice(self, key: str, value: object, choices: Sequence[str]) -> str:
        for choice in choices:
            if isinstance(value, str) and plain_key(value) == plain_key(choice):
                return choice
        raise self.error(key, Message("design.unknown_choice", value=shown(value), choices=list(choices)))


def shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{value}"' if isinstance(value, str) else str(value)
