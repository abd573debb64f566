"""A Raise the Shields design. `geometry.country` judges whether its board is well formed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from generator.design.branding import BrandedDesign
from generator.design.loader import read_as
from generator.findings import Finding
from generator.geometry.country import ATTACK_BOXES, CITY, ZONE, Board, Country, country_of
from generator.messages import Message
from generator.read.fields import Field

#: In the order of cities 1 to 6 on the standard board.
POWERS = ("ignore", "adjust", "extend", "recharge", "flip", "repair")
NO_POWER = "none"
LEVELS = ("easy", "medium", "expert")
#: The numbers of players that a board can be made for, besides one.
TABLES = range(2, 7)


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

    @property
    def country(self) -> Country:
        """Raises `BadBoard` if the board is malformed."""
        return country_of(self.board)

    def on(self, board: Board) -> "ShieldsDesign":
        """This design on another board, which may have fewer boxes than it prints filled."""
        prefilled = tuple(min(count, board.attack_boxes) for count in self.rules.prefilled)
        return replace(self, board=board, rules=replace(self.rules, prefilled=prefilled))


def read(root: Field, **common: Any) -> ShieldsDesign:
    board = _board(root.table("board"))
    boxes = ATTACK_BOXES[-1] if root.table("board")["attack_boxes"].is_mistaken else board.attack_boxes
    rules = _rules(root.table("rules"), max(0, boxes))
    findings = (*common.pop("findings", ()), *_powers_out_of_reach(root.table("board"), board, rules))
    return ShieldsDesign(board=board, rules=rules, findings=findings, **common)


@cache
def standard_design() -> ShieldsDesign:
    return read_as("shields", read, {}, "shields", None)


def _powers_out_of_reach(table: Field, board: Board, rules: ShieldsRules) -> Iterator[Finding]:
    """A power is won by drawing in its city's zone."""
    cities = [
        number
        for number, (region, power) in enumerate(zip(board.regions, rules.powers, strict=False), 1)
        if power != NO_POWER and CITY.lower() in region.lower() and ZONE not in region.lower()
    ]
    if cities:
        place = table["regions" if table.sets("regions") else "region"].place
        yield Finding("power-without-zone", Message("design.power_without_zone", cities=cities), place)


def _board(table: Field) -> Board:
    table.allow(("attack_boxes", "shapes", "region", "regions", "level", "players"))
    if table.sets("region") and table.sets("regions"):
        raise table["regions"].error(Message("design.region_and_regions"))
    if isinstance(table["region"].value, list):
        raise table["region"].error(Message("design.region_is_one"))
    return Board(
        tuple(item.text() for item in table["regions"].items())
        if "regions" in table
        else (table["region"].text(),) * 6,
        tuple(item.text() for item in table["shapes"].items()),
        table["attack_boxes"].whole(),
        table["level"].choice(LEVELS) if "level" in table else None,
        table["players"].number(TABLES[0], TABLES[-1]) if "players" in table else None,
    )


def _rules(table: Field, attack_boxes: int) -> ShieldsRules:
    table.allow(("powers", "mirror", "prefilled"))
    powers = (
        (NO_POWER,) * 6
        if table["powers"].value in (False, [])
        else tuple(item.choice((*POWERS, NO_POWER)) for item in table["powers"].items())
    )
    if isinstance(table["prefilled"].value, list):
        prefilled = tuple(item.number(0, attack_boxes) for item in table["prefilled"].items())
    else:
        prefilled = (table["prefilled"].number(0, attack_boxes),) * 6
    for key, values in (("powers", powers), ("prefilled", prefilled)):
        if len(values) != 6:
            raise table[key].error(Message("design.six_needed", count=len(values)))
    return ShieldsRules(powers, table["mirror"].flag(), prefilled)
