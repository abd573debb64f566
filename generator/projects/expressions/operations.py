"""All that an expression can do. No operation makes a number or a text beyond the limits here."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice, product
from typing import Any

from jinja2 import Undefined

from generator.errors import PrintplayError
from generator.projects.expressions.chance import Chance
from generator.projects.expressions.values import (
    TAG,
    MadeText,
    Number,
    TextValue,
    as_markup,
    as_number,
    as_text,
    cell_value,
)
from generator.projects.lists.vocabulary import colour_for
from generator.read.fields import LONGEST_MESSAGE

LARGEST_NUMBER = 1e15
MOST_ITEMS = 1000
#: Cells that are joined equal so many combinations of their languages.
_MOST_VERSIONS = 32
_ARITHMETIC: Mapping[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": lambda left, right: math.floor(_tidied(left / right)),
    "%": lambda left, right: left - _tidied(right * math.floor(_tidied(left / right))),
    "**": math.pow,
}
OPERATORS = frozenset(_ARITHMETIC)
#: The comma of `1,500 gold` parts nothing. Those of `100,200,300` do, with nothing else in the text.
_COMMA, _PARTING_COMMA = re.compile("[,،]"), re.compile(r"،|(?<!\d),|,(?!\d{3}(?!\d))")
_BARE_NUMBERS = re.compile(r"\d+(,(?![0۰]\d)\d+)*")


def check_length(length: float) -> None:
    if length > LONGEST_MESSAGE:
        raise PrintplayError("project.text_too_long", limit=LONGEST_MESSAGE)


def calculate(sign: str, left: object, right: object) -> float | str:
    """`*` also repeats a text, and `+` joins two."""
    if sign == "*" and (_repeats(left) or _repeats(right)):
        text, times = (left, right) if _repeats(left) else (right, left)
        # A cell's -2 is a loss of two. A sum that falls below 0, as `5 - cost` may, is none.
        count = abs(_whole(times)) if isinstance(times, Number) else max(0, _whole(times))
        check_length(len(as_text(text)) * count)
        return "−" * (as_number(times) < 0 < count) + as_text(text) * count
    # Two cells are added, so that one that is no number is reported.
    if sign == "+" and {TextValue} != {type(left), type(right)} <= {str, TextValue, MadeText}:
        return join([left, right])
    try:
        result = _ARITHMETIC[sign](as_number(left), as_number(right))
    except ZeroDivisionError:
        raise PrintplayError("project.divides_by_zero") from None
    except (OverflowError, ValueError):
        result = math.inf
    if not abs(result) < LARGEST_NUMBER:
        raise PrintplayError("project.number_too_large")
    return _tidied(result)


def _tidied(number: float) -> float:
    """Without the dust of binary fractions, as a spreadsheet has it: 0.29 * 100 is 29, not a hair less."""
    near = float(f"{number:.10g}")
    return near if number % 1 and math.isclose(near, number, rel_tol=1e-13) else float(number)


def members_of(value: object) -> Sequence[object]:
    if not isinstance(value, list | tuple):
        raise PrintplayError("project.not_a_list", value=as_text(value)[:40])
    if len(value) > MOST_ITEMS:
        raise PrintplayError("project.too_many_items", limit=MOST_ITEMS)
    return value


def items_of(value: object) -> Sequence[object]:
    """What a loop or a sum goes through. Its items are no lists, so none can grow by sharing them."""
    if not all(isinstance(item, str | int | float) for item in members_of(value)):
        raise PrintplayError("project.not_printable")
    return members_of(value)


def size_of(value: object) -> int:
    """Of a value that is to be kept: its items, and theirs."""
    found = [value]
    for item in found:
        if isinstance(item, list | tuple | dict):
            found += item.values() if isinstance(item, dict) else item
        else:
            as_text(item)  # Refuses whatever is no value.
        if len(found) > MOST_ITEMS + 1:
            raise PrintplayError("project.too_many_items", limit=MOST_ITEMS)
    return len(found)


def _range(*limits: object) -> list[int]:
    numbers = range(*map(_whole, limits))
    if len(numbers[: MOST_ITEMS + 1]) > MOST_ITEMS:
        raise PrintplayError("project.too_many_items", limit=MOST_ITEMS)
    return list(numbers)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and len(value) > 0


def _repeats(value: object) -> bool:
    """A cell such as `X` or `2-3` is a number gone wrong, but `{coin}` and `★` are meant to be repeated."""
    if isinstance(value, TextValue) and not isinstance(value, MadeText):
        return "{" in value or (_is_text(value) and not any(map(str.isalnum, value)))
    return isinstance(value, str)


def _whole(value: object) -> int:
    if not (number := as_number(value)).is_integer():
        raise PrintplayError("project.not_whole", value=number)
    return int(number)


def _calm(text: str) -> str:
    """Capitals that stand among small letters, as in `Gain 2 HP`, are meant."""
    return text.lower() if text.isupper() else text


def _raised(text: str) -> str:
    return text[:1].title() + text[1:]


def _of_text(change: Callable[[str], str]) -> Callable[[object], str]:
    return lambda value: value.changed(change) if isinstance(value, TextValue) else change(as_text(value))


def join(
    items: Sequence[object], between: object = "", markup_of: Callable[[object], str] = as_markup
) -> str:
    """For `~`, `+` and `join`. Empty cells are left out, along with what would stand between them."""
    parts, joint = list(filter(as_text, items)), as_text(between)
    check_length(sum(len(as_markup(part)) + len(joint) for part in parts) - len(joint))
    versions = product(*((as_text(part), *translations_of(part)) for part in parts))
    text, *others = map(joint.join, islice(versions, _MOST_VERSIONS))
    return _made(text, tuple(others), joint.join(map(markup_of, parts)))


def _made(text: str, others: tuple[str, ...], markup: str) -> str:
    check_length(len(markup))
    return MadeText(text, others, markup) if others or markup != text else text


def _replace(value: object, old: object, new: object) -> object:
    text, before, after = map(as_text, (value, old, new))
    check_length(len(text) + text.count(before) * (len(after) - len(before)))
    # A number that is left as it was still prints as a number, with its minus sign.
    if isinstance(value, Number) and before not in text:
        return value
    pieces = [text] if as_markup(value) == text else TAG.split(as_markup(value))
    pieces[::2] = [piece.replace(before, after) for piece in pieces[::2]]
    others = tuple(as_text(_replace(other, before, after)) for other in translations_of(value))
    made = _made(text.replace(before, after), others, "".join(pieces))
    return TextValue(made, others, as_markup(made)) if others and type(value) is TextValue else made


def _split(value: object, between: object = ",") -> Sequence[object]:
    """Each part of a translated cell equals the one in its place in the other languages."""

    def parts_of(text: str) -> list[str]:
        if between == "," and not _COMMA.search(text):
            parts = re.split(r"[;؛|\n]", text, maxsplit=MOST_ITEMS)
        elif between == ",":
            parts = (_COMMA if _BARE_NUMBERS.fullmatch(text) else _PARTING_COMMA).split(text, MOST_ITEMS)
        else:
            parts = text.split(as_text(between) or None, MOST_ITEMS)
        # An empty place keeps the later ones in theirs.
        texts = [as_text(part).strip() for part in items_of(parts)]
        return texts[: max((at for at, part in enumerate(texts, 1) if part), default=0)]

    own, others = parts_of(as_text(value)), list(map(parts_of, translations_of(value)))
    # If a translation has fewer parts, its last stands for the rest.
    spans = [slice(at, at + 1 if at + 1 < len(own) else None) for at in range(len(own))]
    return [
        cell_value(own[span.start], tuple(one for parts in others for one in parts[span])) for span in spans
    ]


def translations_of(value: object) -> tuple[str, ...]:
    return value.others if isinstance(value, TextValue) else ()


def _round(value: object, places: object = 0) -> float:
    """Halves go up, as in a spreadsheet."""
    number, scale = as_number(value), 10.0 ** max(-15, min(15, _whole(places)))
    return math.copysign(math.floor(_tidied(abs(number) * scale) + 0.5), number) / scale


def _signed(value: object) -> str:
    number = as_number(value)
    return as_text(value) and "+" * (number > 0) + as_text(number).replace("-", "−")


def sequence_of(value: object) -> Sequence[object]:
    if isinstance(value, list | tuple):
        return members_of(value)
    return value if isinstance(value, TextValue) else as_text(value)


def _default(value: object, otherwise: object = "", for_false: object = False) -> object:
    is_absent = isinstance(value, Undefined) or (isinstance(value, str) and not value and not len(value))
    return otherwise if is_absent or (for_false and not value) else value


def _shuffle(chance: Chance, items: object) -> list[object]:
    return chance.sample(members_of(items), len(members_of(items)))


def _pick(chance: Chance, items: object) -> object:
    if not (members := members_of(items)):
        raise PrintplayError("project.nothing_to_pick")
    return members[chance.below(len(members))]


def _roll(chance: Chance, sides: object) -> int:
    if _whole(sides) < 1:
        raise PrintplayError("project.no_sides", value=as_text(sides))
    return 1 + chance.below(_whole(sides))


#: Each is first given the chance of its own call.
BY_CHANCE: Mapping[str, Callable[..., object]] = {"shuffle": _shuffle, "pick": _pick, "roll": _roll}
FUNCTIONS: Mapping[str, Callable[..., object]] = {"range": _range}
FILTERS: Mapping[str, Callable[..., Any]] = {
    "upper": _of_text(str.upper),
    "lower": _of_text(str.lower),
    "title": _of_text(lambda text: " ".join(map(_raised, _calm(text).split(" ")))),
    "capitalize": _of_text(lambda text: _raised(_calm(text))),
    "trim": _of_text(str.strip),
    "string": _of_text(str),
    "replace": _replace,
    "split": _split,
    "join": lambda items, between="": join(items_of(items), between),
    "length": lambda value: len(sequence_of(value)),
    "first": lambda value: items[0] if len(items := sequence_of(value)) else "",
    "last": lambda value: items[-1] if len(items := sequence_of(value)) else "",
    "default": _default,
    "abs": lambda value: abs(as_number(value)),
    "int": lambda value: math.trunc(as_number(value)),
    "float": as_number,
    "round": _round,
    "min": lambda items: min(map(as_number, items_of(items)), default=0),
    "max": lambda items: max(map(as_number, items_of(items)), default=0),
    "sum": lambda items: _tidied(math.fsum(map(as_number, items_of(items)))),
    "signed": _signed,
    "colour": lambda value: colour_for(as_text(value), *translations_of(value)),
    "icon": lambda value: f"{{{as_text(value)}}}" if as_text(value) else "",
}
TESTS: Mapping[str, Callable[..., bool]] = {
    "number": lambda value: isinstance(value, int | float),
    "string": _is_text,
    "defined": lambda value: not isinstance(value, Undefined),
    "odd": lambda value: as_number(value) % 2 == 1,
    "even": lambda value: as_number(value) % 2 == 0,
}
