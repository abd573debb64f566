"""Where a line may break: UAX #14, tailored for the text of games."""

import re
from itertools import accumulate

from unicode_segmentation_rs import line_break_units

#: What must not be parted from its neighbours, and a character that the standard keeps with them.
_TAILORING = {
    # An inline icon is a letter of its word, as in 2{coin}.
    "x": "\ufffc",
    # Guillemets set off by spaces, as in French, are brackets.
    "(": r"(?<!\S)[«‹](?= )",
    ")": r"(?<= )[»›](?!\w)",
    # 2–4 and +1/+1 are each one number.
    "0": r"(?<=\d)(?:–(?=\d)|/(?=[-+−]?\d))",
}
_STAND_INS = list(_TAILORING)
_TAILORED = re.compile("(?=[\ufffc«‹»›–/])(?:" + "|".join(f"({rule})" for rule in _TAILORING.values()) + ")")


def break_offsets(text: str) -> list[int]:
    """The offsets in `text` at which a new line may start, in order. The last is its end."""
    tailored = _TAILORED.sub(lambda found: _STAND_INS[(found.lastindex or 1) - 1], text)
    return list(accumulate(map(len, line_break_units(tailored))))
