"""What shows of a card that others cover: in a column, and in a hand fanned either way."""

import pytest

from generator.geometry.plane import IDENTITY, Rect
from generator.scene.nodes import Group, Role, Text, Use, node_bounds
from tests.proofs import part_of

COLUMN_MM, FAN_MM = 14.01, 10.01
LEGIBLE_MM = 2.0


def marks(nodes, transform=IDENTITY):
    """Each text and icon, with the box of its ink."""
    for node in nodes:
        if isinstance(node, Text):
            yield node.lines[0].content, node_bounds(node, transform)
        elif isinstance(node, Use) and node.role is Role.ICON:
            yield node.symbol.name, node_bounds(node, transform)
        elif isinstance(node, Group):
            yield from marks(node.nodes, node.transform.then(transform))


def showing(face):
    """What is whole and legible in a column, in a fan to the right, and in a fan to the left."""
    width, height = face.size
    # Cards fan from their feet, so only the upper half of an edge is sure to show.
    edge = Rect(0, 0, FAN_MM, height / 2)
    strips = (Rect(0, 0, width, COLUMN_MM), edge, edge.moved(width - FAN_MM, 0))
    found = list(marks(face.nodes))
    return [
        {name for name, ink in found if ink.excess(strip) <= 0 and ink.height >= LEGIBLE_MM}
        for strip in strips
    ]


def front(stack, name):
    return next(piece for piece in stack.pieces if piece.name == name).front()


@pytest.mark.parametrize("game", ["cities", "rivals"])
@pytest.mark.parametrize("card", ["poker", "bridge", "mini", "tarot", "large"])
@pytest.mark.parametrize("lang", ["en", "fa", "en+fa"])
def test_value_and_emblem_show_in_a_column_and_in_either_fan(game, card, lang):
    stack = part_of(game, lang=lang, card=card)
    for value, latin, persian in (("w", "wager", "wager"), ("6", "6", "۶"), ("10", "10", "۱۰")):
        wanted = {"en": {latin}, "fa": {persian}, "en+fa": {latin, persian}}[lang] | {"wave"}
        column, *fans = showing(front(stack, f"blue-{value}"))
        assert fans == [wanted, wanted]
        assert column == wanted | ({"footprint"} if game == "rivals" and value != "w" else set())
