"""A Raise the Shields design. `geometry.country` judges whether its board is well formed."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from generator.design.branding import BrandedDesign
from generator.design.loader import read_as
from generator.design.model import Notice
from generator.design.table import Table
from generator.geometry.country import ATTACK_BOXES, CITY, ZONE
from generator.messages import Message

#: In the order of cities 1 to 6 on the standard board.
POWERS = ("ignore", "adjust", "extend", "recharge", "flip", "repair")
NO_POWER = "none"
LEVELS = ("easy", "medium", "expert")
#: The numbers of players that a board can be made for, besides one.
TABLES = range(2, 7)


@dataclass(frozen=True)
class Board:
    #: The maps of regions 1 to 6, each as region 1 is printed.
    regions: tuple[str, ...]
    shapes: tuple[str, ...]
    attack_boxes: int
    #: Set on an invented board, whose sheet prints its level and code.
    level: str | None = None
    #: Set on a board that was invented for a table of this many, which its sheet prints with its level.
    players: int | None = None


@dataclass(frozen=True)
class ShieldsRules:
    #: The power of cities 1 to 6, or `NO_POWER`.
    powers: tuple[str, ...]
    mirror: bool
    #: Boxes already filled on the printed sheet, for regions 1 to 6.
    prefilled: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class ShieldsDesign(BrandedDesign):
    board: Board
    rules: ShieldsRules


def read(root: Table, **common: Any) -> ShieldsDesign:
    board = _board(root.table("board"))
    boxes = ATTACK_BOXES[-1] if root.table("board").is_mistaken("attack_boxes") else board.attack_boxes
    rules = _rules(root.table("rules"), max(0, boxes))
    notices = (*common.pop("notices", ()), *_powers_out_of_reach(root.table("board"), board, rules))
    return ShieldsDesign(board=board, rules=rules, notices=notices, **common)


def standard_design() -> ShieldsDesign:
    return read_as("shields", read, {}, "shields", None)


def _powers_out_of_reach(table: Table, board: Board, rules: ShieldsRules) -> Iterator[Notice]:
    """A power is won by drawing in its city's zone."""
    cities = [
        number
        for number, (region, power) in enumerate(zip(board.regions, rules.powers, strict=False), 1)
        if power != NO_POWER and CITY.lower() in region.lower() and ZONE not in region.lower()
    ]
    if cities:
        place = table.place("regions" if table.sets("regions") else "region")
        yield Notice("power-without-zone", place, Message("design.power_without_zone", cities=cities))


def _board(table: Table) -> Board:
    table.allow(("attack_boxes", "shapes", "region", "regions", "level", "players"))
    if table.sets("region") and table.sets("regions"):
        raise table.error("regions", Message("design.region_and_regions"))
    if isinstance(table.raw("region"), list):
        raise table.error("region", Message("design.region_is_one"))
    return Board(
        table.texts("regions") if "regions" in table else (table.text("region"),) * 6,
        table.texts("shapes"),
        table.whole("attack_boxes"),
        table.choice("level", LEVELS) if "level" in table else None,
        table.number("players", TABLES[0], TABLES[-1]) if "players" in table else None,
    )


def _rules(table: Table, attack_boxes: int) -> ShieldsRules:
    table.allow(("powers", "mirror", "prefilled"))
    powers = (
        (NO_POWER,) * 6
        if table.raw("powers") in (False, [])
        else table.choices("powers", (*POWERS, NO_POWER))
    )
    if isinstance(table.raw("prefilled"), list):
        prefilled = table.numbers("prefilled", 0, attack_boxes)
    else:
        prefilled = (table.number("prefilled", 0, attack_boxes),) * 6
    for key, values in (("powers", powers), ("prefilled", prefilled)):
        if len(values) != 6:
            raise table.error(key, Message("design.six_needed", count=len(values)))
    return ShieldsRules(powers, table.flag("mirror"), prefilled)
