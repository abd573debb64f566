"""The layout options: each declared once, in `Options`, and settled once from what was typed.

The command line and the preview's controls are made from these declarations.
"""

# Each default that is a call here is a `field`.
# ruff: noqa: RUF009

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from generator.digits import latin_digits
from generator.errors import PrintplayError
from generator.messages import nearest

Pair = tuple[float, float]

PAPERS: Mapping[str, Pair] = {
    "a4": (210, 297),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "a3": (297, 420),
    "a5": (148, 210),
}
PRESS_SHEETS: Mapping[str, Pair] = {
    "sra3": (320, 450),
    "sra4": (225, 320),
    "tabloid": (279.4, 431.8),
    **PAPERS,
}
CARDS: Mapping[str, Pair] = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "mini": (44, 67),
    "tarot": (70, 120),
    "large": (70, 110),
}
FORMATS = ("pdf", "svg", "png")
PAPER_SIDES_MM = (50, 1200)
CARD_SIDES_MM = (20, 1200)
SHOP_BLEED_MM = 3.0
#: `--copies all=N` is N whole kits.
WHOLE_KIT = "all"
MOST_COPIES = 1000
#: Keeps a cutter's pieces 1.25 mm apart, with their art running on between them.
CUTTER_BLEED_MM = 0.625


class Option(NamedTuple):
    #: `words` and `files` may be given several times.
    kind: Literal["choice", "size", "number", "text", "file", "switch", "words", "files"]
    #: Takes the option's name, for its errors, and what was typed.
    read: Callable[[str, Any], object]
    #: Its heading in a long help.
    group: str
    #: What its value looks like, if it is not one of `choices`.
    metavar: str = ""
    choices: tuple[str, ...] = ()
    #: Its default as it would be typed, or nothing if it is off or found out.
    usual: str = ""


def _declared(default: object, option: Option) -> Any:
    return field(default=default, metadata={"option": option})


def _choice(group: str, *choices: str, is_off: bool = False) -> Any:
    """The first is the default."""
    usual, read = "" if is_off else choices[0], partial(choose, choices=choices)
    return _declared(usual or None, Option("choice", read, group, choices=choices, usual=usual))


def _size(group: str, usual: str, named: Mapping[str, Pair], limits: Pair) -> Any:
    read = partial(_read_size, named=named, limits=limits)
    return _declared(named.get(usual), Option("size", read, group, "SIZE", tuple(named), usual))


def _length(group: str, default: float | None, most: float) -> Any:
    read, usual = partial(read_number, limits=(0, most)), "" if default is None else f"{default:g}"
    return _declared(default, Option("number", read, group, "MM", usual=usual))


def _count(group: str, default: int | None, limits: Pair) -> Any:
    read = partial(read_count, limits=limits)
    return _declared(default, Option("number", read, group, "N", usual=str(default or "")))


def _text(group: str, metavar: str) -> Any:
    return _declared(None, Option("text", lambda _, value: str(value).strip(), group, metavar))


def _file(group: str, metavar: str = "FILE") -> Any:
    return _declared(None, Option("file", lambda _, value: Path(str(value)), group, metavar))


def _switch(group: str) -> Any:
    return _declared(False, Option("switch", flag, group))


def choose(option: str, value: object, choices: Sequence[str]) -> str:
    """The one of `choices` that `value` is, in any letter case."""
    word = str(value).strip().lower()
    if word not in choices:
        raise PrintplayError("options.unknown_choice", option=option, value=value, choices=list(choices))
    return word


def flag(option: str, value: object) -> bool:
    """Text is refused, since `"false"` would count as true."""
    if value not in (True, False):
        raise PrintplayError("options.not_a_flag", option=option, value=repr(value))
    return bool(value)


def _read_words(option: str, value: str | Iterable[str]) -> tuple[str, ...]:
    is_several = isinstance(value, Iterable) and not isinstance(value, str)
    typed = ",".join(map(str, value)) if is_several else str(value)
    words = [word.strip() for word in re.split("[,،]", latin_digits(typed).lower()) if word.strip()]
    if not words:
        raise PrintplayError("options.empty", option=option)
    return tuple(words)


def _read_names(option: str, value: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_read_words(option, value)))


def _read_formats(option: str, value: str | Iterable[str]) -> tuple[str, ...]:
    return tuple(choose(option, word, FORMATS) for word in _read_names(option, value))


def _read_files(_: str, value: str | Path | Iterable[str | Path]) -> tuple[Path, ...]:
    return tuple(map(Path, [value] if isinstance(value, str | Path) else value))


def _float(value: object) -> float:
    try:
        return float(latin_digits(str(value)).strip().lower().removesuffix("mm"))
    except ValueError:
        return math.nan


def read_number(option: str, value: object, limits: Pair) -> float:
    number = _float(value)
    if not limits[0] <= number <= limits[1]:
        raise PrintplayError("options.range", option=option, value=value, low=limits[0], high=limits[1])
    return number


def read_count(option: str, value: object, limits: Pair) -> int:
    number = read_number(option, value, limits)
    if not number.is_integer():
        raise PrintplayError("options.not_whole", option=option, value=value)
    return int(number)


def _read_copies(option: str, value: Any) -> tuple[tuple[str, int], ...]:
    typed = [f"{part}={count}" for part, count in value.items()] if isinstance(value, Mapping) else value
    asked: dict[str, int] = {}
    for word in _read_words(option, typed):
        part, _, number = (side.strip() for side in word.rpartition("="))
        count = read_count(option, number, (1, MOST_COPIES))
        if asked.setdefault(part, count) != count:
            raise PrintplayError("options.two_quantities", first=asked[part], second=word)
    read_count(option, asked.get(WHOLE_KIT, 1) * asked.get("", 1), (1, MOST_COPIES))
    return tuple(asked.items())


def read_pair(value: object, separator: str) -> Pair | None:
    sides = list(map(_float, value if isinstance(value, list | tuple) else re.split(separator, str(value))))
    return (sides[0], sides[1]) if len(sides) == 2 and not any(map(math.isnan, sides)) else None


def _read_offset(option: str, value: object) -> tuple[float, ...]:
    if (pair := read_pair(value, "[,،]")) is None:
        raise PrintplayError("options.bad_offset", value=value)
    return tuple(read_number(option, shift, (-50, 50)) for shift in pair)


def _read_size(option: str, value: object, named: Mapping[str, Pair], limits: Pair) -> Pair:
    size = named.get(latin_digits(str(value)).strip().lower()) or read_pair(value, "[xX×*]")
    if size is None:
        raise PrintplayError("options.unknown_size", option=option, value=value, choices=list(named))
    if not all(limits[0] <= side <= limits[1] for side in size):
        raise PrintplayError("options.side", option=option, value=value, low=limits[0], high=limits[1])
    return size


@dataclass(frozen=True)
class Options:
    """Lengths are in mm. Each field is named after its option, and has its help in help.toml."""

    #: Empty means every language of the design, and every part of the kit.
    lang: tuple[str, ...] = _declared((), Option("words", _read_names, "what", "CODE"))
    part: tuple[str, ...] = _declared((), Option("words", _read_names, "what", "NAME"))
    #: A word may come twice, as the end of two titles that have commas.
    only: tuple[str, ...] = _declared((), Option("words", _read_words, "what", "CARDS"))
    changed_since: Path | None = _file("what", "MANIFEST")
    #: Each quantity, after its part's name, `WHOLE_KIT`, or nothing for a bare number. See `copies_of`.
    copies: tuple[tuple[str, int], ...] = _declared(
        (), Option("words", _read_copies, "what", "[PART=]N", usual="1")
    )
    rules: str | None = _declared(
        None, Option("text", lambda _, value: str(value).strip().lower(), "what", "house|classic")
    )
    ink: str = _choice("what", "full", "low", "mono")
    format: tuple[str, ...] = _declared(FORMATS[:2], Option("words", _read_formats, "what", choices=FORMATS))
    dpi: int = _count("what", 300, (10, 2400))

    paper: Pair = _size("paper", "a4", PAPERS, PAPER_SIDES_MM)
    margin: float = _length("paper", 6.35, most=100)
    card: Pair = _size("paper", "poker", CARDS, CARD_SIDES_MM)
    #: What a sleeve adds to the thickness of each card, for boxes.
    sleeve: float = _length("paper", 0.0, most=1)
    two_up: bool = _switch("paper")
    booklet: bool = _switch("paper")

    layout: str = _choice("cutting", "duplex", "fold", "fronts", "backs", "single")
    flip: str = _choice("cutting", "long", "short")
    #: How far backs move, right and down on their page.
    back_offset: Pair = _declared((0.0, 0.0), Option("text", _read_offset, "cutting", "X,Y"))
    bleed: float = _length("cutting", 0.0, most=10)
    #: Bare paper between pieces, beyond their bleed.
    gap: float = _length("cutting", 0.0, most=50)
    marks: str = _choice("cutting", "crop", "lines", "none")
    cutter: str | None = _choice("cutting", "silhouette", "plain", is_off=True)
    #: The radius with which a cutter rounds a card's corners.
    corner: float = _length("cutting", 3.0, most=20)

    one_file: bool = _switch("shop")
    press_sheet: Pair | None = _size("shop", "", PRESS_SHEETS, PAPER_SIDES_MM)
    cmyk: bool = _switch("shop")
    icc: Path | None = _file("shop")
    pdfx: bool = _switch("shop")

    #: Fonts to try, in order, before the bundled ones.
    font: tuple[Path, ...] = _declared((), Option("files", _read_files, "files", "FILE"))
    #: How text files are encoded, and which sheet of a workbook is the list. `None` finds out.
    encoding: str | None = _text("files", "NAME")
    worksheet: str | None = _text("files", "NAME")
    #: The bleed that finished pictures already have. `None` goes by their proportions.
    picture_bleed: float | None = _length("files", None, most=20)

    #: How many cores to use. `None` is all.
    jobs: int | None = _count("running", None, (1, 1024))

    #: How far outside `card` a card printer's cut lies. Exports set it, and users cannot.
    cut_allowance: float = 0.0

    def copies_of(self, part: str, is_repeated: bool) -> int:
        """The part's own quantity. Or else one for each kit, times a bare number if it `is_repeated`."""
        asked = dict(self.copies)
        usual = asked.get(WHOLE_KIT, 1) * (asked.get("", 1) if is_repeated else 1)
        return asked.get(part, usual) if part else usual


OPTIONS: Mapping[str, Option] = {one.name: one.metadata["option"] for one in fields(Options) if one.metadata}


def option_name(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_typed(name: str, value: Any) -> str:
    """The option that gives this field of `Options`. A file goes by its name alone."""
    option, kind = option_name(name), OPTIONS[name].kind
    if kind == "size":
        named = {size: word for word, size in {**PRESS_SHEETS, **CARDS}.items()}
        value = named.get(value) or "{:g}x{:g}".format(*value)
    elif name == "copies":
        value = tuple(f"{part}={count}".lstrip("=") for part, count in value)
    words = (
        one.name if isinstance(one, Path) else f"{one:g}" if isinstance(one, float) else str(one)
        for one in (value if isinstance(value, tuple) else [value])
    )
    return option if kind == "switch" else f"{option} {','.join(words)}"


def read_options(**given: Any) -> Options:
    """Options from strings, numbers and lists. `None` and empty lists keep the default."""
    values: dict[str, Any] = {}
    for name, value in given.items():
        if name not in OPTIONS:
            hint = nearest(name, OPTIONS)
            raise PrintplayError("options.unknown", option=name, hint=hint)
        if value is not None and value not in ([], ()):
            values[name] = OPTIONS[name].read(option_name(name), value)
    if values.get("layout") == "single":
        values.setdefault("bleed", SHOP_BLEED_MM)
    if "cutter" in values:
        values.setdefault("marks", "none")
        values.setdefault("bleed", 0.0 if "gap" in values else CUTTER_BLEED_MM)
    if values.get("pdfx") or "icc" in values:
        values["cmyk"] = True
    options = Options(**values)
    _refuse_clashes(options, "corner" in values)
    return options


def _refuse_clashes(options: Options, has_corner: bool) -> None:
    sheet, layout = options.press_sheet, options.layout
    is_single = layout == "single"
    clashes = {
        "corner_without_cutter": has_corner and not options.cutter,
        "cutter_layout": options.cutter and layout not in ("duplex", "fronts"),
        "cutter_press_sheet": options.cutter and sheet,
        "single_press_sheet": is_single and sheet,
        "single_spacing": is_single and (options.gap or options.marks == "lines"),
        "small_press_sheet": sheet
        and any(a < b for a, b in zip(sorted(sheet), sorted(options.paper), strict=True)),
        "booklet_two_up": options.booklet and options.two_up,
        # Half of such paper is a page that is wider than tall, which no book is drawn for.
        "booklet_long_paper": options.booklet and max(options.paper) > 2 * min(options.paper),
        "one_file_without_pdf": options.one_file and "pdf" not in options.format,
        "changed_and_chosen": options.changed_since and options.only,
    }
    for key, clash in clashes.items():
        if clash:
            raise PrintplayError(f"options.{key}", layout=layout)


def paper_name(size: Pair) -> str:
    """Such as `A4` or `Letter`, or nothing if it has no name."""
    name = next((name for name, known in PRESS_SHEETS.items() if known == size), "")
    return name.title() if name.isalpha() else name.upper()
