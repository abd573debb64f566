"""What makes a sound puzzle worth solving: the move that tempts, why it fails, and how many others do."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.games.shields.engine.bots import View
from generator.games.shields.engine.grid import members
from generator.games.shields.engine.puzzles.search import (
    Jobs,
    Roll,
    Search,
    answers,
    assignments,
    fallen_city,
)
from generator.games.shields.engine.sheet import ALL_SIX, Sheet
from generator.games.shields.engine.skilled import SkilledBot

#: Why a first move fails, however it and the later rounds are played: one pillar cannot be linked; each
#: can, but not all; all can, but a certain city falls first; or one of several cities does.
OUT_OF_REACH, NOT_ALL, CITY_FALLS, A_CITY_FALLS = FAILURES = ("pillar", "pillars", "city", "cities")


class Trap(NamedTuple):
    jobs: Jobs
    #: One of `FAILURES`.
    failure: str
    #: The pillar that is out of reach, or the city that falls, from 1. Otherwise 0.
    place: int = 0


def tempting_move(sheet: Sheet, roll: Roll) -> Jobs:
    return Jobs(*SkilledBot().move(View(sheet, roll, {}, None, ()))[:3])


def trap(sheet: Sheet, rolls: Sequence[Roll], jobs: Jobs) -> Trap:
    """Why `jobs`, which no answer begins with, fail."""
    search, choices = Search(), [[jobs], *map(assignments, rolls[1:])]
    if lines := search.lines_of(sheet, choices):
        city, *others = {fallen_city(sheet, line) for line in lines}
        assert city, "a line in which no city falls is an answer"
        return Trap(jobs, A_CITY_FALLS) if others else Trap(jobs, CITY_FALLS, city)
    for pillar in members(ALL_SIX & ~sheet.pillars):
        if not search.lines_of(sheet, choices, 1 << pillar):
            return Trap(jobs, OUT_OF_REACH, pillar + 1)
    return Trap(jobs, NOT_ALL)


def false_starts(sheet: Sheet, rolls: Sequence[Roll], right: Jobs) -> int:
    """The first moves, each with its drawing, that get nearer to a pillar and lose no city, but cannot win.

    `right` is how the only answer begins.
    """
    count = 0
    for jobs in assignments(rolls[0]):
        for index in members(sheet.placements(jobs.region, jobs.shape)):
            after = sheet.hatch(sheet.grid.placements[index]).attacked(jobs.attack)
            if after and after.gaps != sheet.gaps:
                count += jobs != right or not answers(after, Search().lines(after, rolls[1:]))
    return count
