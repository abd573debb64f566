"""Widens a line's spaces until it fills its measure."""

from bisect import bisect_left

from generator.scene.typeset import Line

#: A line that would need more than this added to each space is left short, in ems.
_LOOSEST_EM = 1.5


def justified(line: Line, width: float) -> Line:
    """`line`, which ends at the right edge of a measure of `width`, reaching the left edge too."""
    spaces = [word for word in line.words if word.word.text == " "]
    if not spaces or not line.ink or not 0 < line.x <= min(width, _LOOSEST_EM * spaces[0].size * len(spaces)):
        return line

    places = [space.x for space in spaces]

    def moved(x: float) -> float:
        return x + line.x * bisect_left(places, x) / len(spaces)

    return line._replace(
        words=tuple(word._replace(x=moved(word.x)) for word in line.words),
        icons=tuple((symbol, moved(x), em) for symbol, x, em in line.icons),
        x=0.0,
        ink=line.ink._replace(width=line.ink.width + line.x),
    )
