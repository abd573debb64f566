"""What the preview shows of Raise the Shields: its settings, a board to paint, and a proof."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from generator.components.edition import Edition
from generator.design.options import Options
from generator.games.game import Setting, SettingGroup, ToldProof
from generator.games.shields.board_layout import outer_radius
from generator.games.shields.design import NO_POWER, POWERS, ShieldsDesign
from generator.games.shields.engine.game import Snapshot
from generator.games.shields.engine.grid import WALLED_OFF, grid_of
from generator.games.shields.engine.referee import replay
from generator.games.shields.engine.sheet import printed_sheet
from generator.games.shields.parts.board import Marks, board_nodes
from generator.geometry.country import CITY, OPEN, TERRAIN, ZONE, country_of
from generator.geometry.plane import at
from generator.messages import Message
from generator.read.fields import Field
from generator.scene.nodes import Group
from generator.scene.pages import Page

#: As on an A4 sheet, so that lines have their printed weight.
_TRIANGLE_MM = 12.0
_DECIMALS = 4


def board_picture(design: ShieldsDesign, marks: Marks | None = None) -> Page:
    """The printed board, in a square that `outer_radius` reaches the sides of."""
    edition = Edition(design, Options(), "en")
    reach = outer_radius(design.country) * _TRIANGLE_MM
    return Page((2 * reach, 2 * reach), [Group(board_nodes(edition, _TRIANGLE_MM, marks), at(reach, reach))])


def settings(design: ShieldsDesign, ui: str) -> list[SettingGroup]:
    return [SettingGroup("rules", Message("editing.rules").render(ui), list(_rules(design)))]


def _rules(design: ShieldsDesign) -> Iterator[Setting]:
    """An invented board's level was measured with its own attack boxes."""
    rules, boxes = design.rules, ("board", "attack_boxes")
    label = Message("editing.rule_attack_boxes")
    yield Setting(boxes, "number", label, design.board.attack_boxes, drops=[("board", "level")])
    yield Setting(("rules", "mirror"), "flag", Message("editing.rule_mirror"), rules.mirror)
    powers = {name: Message(f"shields.power_{name}") for name in POWERS}
    powers[NO_POWER] = Message("editing.no_power")
    for place, power in enumerate(rules.powers):
        label = Message("editing.rule_power", city=place + 1)
        yield Setting(("rules", "powers"), "choice", label, power, powers, rules.powers, place)
    for place, filled in enumerate(rules.prefilled):
        label = Message("editing.rule_prefilled", region=place + 1)
        yield Setting(("rules", "prefilled"), "number", label, filled, {}, rules.prefilled, place)


def painting(saved: ShieldsDesign, drafted: ShieldsDesign) -> tuple[Page, Mapping[str, Any]]:
    board = replace(drafted.board, regions=tuple(map(_with_a_city, drafted.board.regions)))
    country = country_of(board)
    cells = [
        [cell.name, cell.kind, [[round(axis, _DECIMALS) for axis in c] for c in cell.triangle.corners()]]
        for cell in country.cells
    ]
    gaps = printed_sheet(grid_of(board, drafted.rules)).gaps
    cut_off = [pillar for pillar, gap in enumerate(gaps, 1) if gap == WALLED_OFF]
    facts = {
        "radius": outer_radius(country),
        "cells": cells,
        "own": saved.board.regions,
        "drafted": drafted.board.regions,
        "marked": [cell.name for pillar in cut_off for cell in country.pillar(pillar)],
    }
    return board_picture(replace(drafted, board=board), Marks(walled_off=cut_off)), facts


def _with_a_city(region: str) -> str:
    """A board cannot be drawn without its cities. The page paints over one that only stands in."""
    if CITY in region.upper():
        return region
    middle = len(region) // 2
    free = [cell.start() for cell in re.finditer(f"[{OPEN}{ZONE}{TERRAIN}]", region, re.IGNORECASE)]
    at = min(free, key=lambda place: (region[place].lower() != ZONE, abs(place - middle)), default=None)
    return region if at is None else region[:at] + CITY + region[at + 1 :]


def tell_proof(design: ShieldsDesign, record: Any, ui: str) -> ToldProof:
    sheets, steps = replay(Field(record), design).sheets[0], []
    for index, sheet in enumerate(sheets):
        turn = sheet.turn
        title = Message("proofs.round" if turn else "proofs.setup", round=index, rounds=len(sheets) - 1)
        steps.append(
            {
                "title": title.render(ui),
                "picture": board_picture(design, Marks.after_round(sheet)),
                "dice": turn and turn.jobs._asdict(),
                "lines": [line.render(ui) for line in _story(sheets[index - 1], sheet)],
                "shields": sheet.shields,
            }
        )
    return ToldProof(steps)


def _story(before: Snapshot, sheet: Snapshot) -> Iterator[Message]:
    """What happened in a round. A proof uses no powers, and no city falls in it."""
    turn = sheet.turn
    if turn is None:
        regions = [region for region, boxes in enumerate(sheet.filled, 1) if boxes]
        yield Message("proofs.story_setup", regions=regions)
        return
    yield Message("proofs.story_hatched", shape=turn.jobs.shape, region=turn.jobs.region)
    for pillar in sorted(set(sheet.pillars) - set(before.pillars)):
        yield Message("proofs.story_pillar", before=(pillar - 2) % 6 + 1, after=pillar)
    for shield in sorted(set(sheet.shields) - set(before.shields)):
        yield Message("proofs.story_shield", region=shield)
    if len(sheet.shields) == len(sheet.filled):
        yield Message("proofs.story_won")
    elif turn.hit:
        yield Message("proofs.story_hit", region=turn.hit)
    else:
        yield Message("proofs.story_stopped", region=turn.jobs.attack, reroll=turn.reroll)
