"""Card lists and projects. A project's code is imported late, since a card list needs none of it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from generator.components.edition import Edition
from generator.components.parts import Part
from generator.games.game import Game
from generator.projects.greys import alike_cards, alike_cells, alike_in_grey
from generator.projects.list_face.cards import box, cards
from generator.projects.model import BOX_SUFFIX, CardList, Project
from generator.read.fields import Field


def _read(root: Field, **common: Any) -> Project:
    from generator.projects.reader import read_project

    return read_project(root, **common)


def _parts(project: Project) -> Mapping[str, Callable[[Edition[Project]], Part]]:
    from generator.projects.layouts.faces import deck_box, piece_part, rules

    parts: dict[str, Callable[[Edition[Project]], Part]] = {}
    for name, piece in project.pieces.items():
        parts[name] = partial(piece_part, name)
        if piece.has_box:
            parts[name + BOX_SUFFIX] = partial(deck_box, name)
    return parts | ({"rules": rules} if project.rulebook else {})


def _decks(project: Project) -> list[str]:
    return [name for name, piece in project.pieces.items() if piece.is_deck]


def _dice(project: Project, _: Mapping[str, int]) -> list[int]:
    """A project does not state its dice. Most games with sheets roll two."""
    return [6, 6] if any(piece.is_sheet for piece in project.pieces.values()) else []


GAME = Game[CardList](parts={"cards": cards, "box": box}, checks=[alike_cards, alike_in_grey])
PROJECTS = Game[Project](
    parts={},
    more_parts=_parts,
    decks=_decks,
    dice=_dice,
    read=_read,
    checks=[alike_cards, alike_cells, alike_in_grey],
)
