"""A short hash of what a face prints, by which a later build tells what has changed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from weakref import WeakKeyDictionary

from generator.design.options import Options
from generator.render.notation import numbers, pdf_path
from generator.scene.nodes import Area, Bitmap, Group, Node, Picture, Role, Shape, Symbol, Text, TextLine, Use
from generator.scene.pages import Face
from generator.scene.paths import Path
from generator.text.fonts import Font

_KNOWN: WeakKeyDictionary[Face | Symbol | Bitmap, str] = WeakKeyDictionary()


def fingerprint(faces: Sequence[Face], options: Options) -> str:
    """Of a piece's sides. Its name and its place do not count, nor less than 0.01 mm in its text."""
    return _digest(f"{options.ink} {options.cmyk} {' '.join(map(_whole, faces))}".encode())


def _digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def _whole(thing: Face | Symbol | Bitmap) -> str:
    if known := _KNOWN.get(thing):
        return known
    if isinstance(thing, Bitmap):
        return _KNOWN.setdefault(thing, _digest(thing.data))
    words = list(_spelt(thing.nodes))
    if isinstance(thing, Face):
        words += [numbers(thing.size), pdf_path(thing.outline) if thing.outline else ""]
    return _KNOWN.setdefault(thing, _digest(" ".join(words).encode(errors="replace")))


def _spelt(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Shape):
            yield f"{_outline(node.path)}{_look(node[1:])}"
        elif isinstance(node, Use):
            yield _whole(node.symbol) + numbers(node.transform)
        elif isinstance(node, Group):
            yield f"({numbers(node.transform)} {_outline(node.clip) if node.clip else ''} {_look(node[3:])}"
            yield from _spelt(node.nodes)
            yield ")"
        elif isinstance(node, Picture):
            yield _whole(node.bitmap) + numbers(node.rect, 2)
        elif isinstance(node, Area) and node.role is Role.ART:
            yield node.name  # It stands for a card of a user's PDF.
        elif isinstance(node, Text):
            yield from map(_line, node.lines)
            yield from _spelt(node.extras)


def _line(line: TextLine) -> str:
    x, y, width, height = line.ink or (0, 0, 0, 0)
    spelt, last = f"{line.content} {x:z.2f} {y:z.2f} {width:z.2f} {height:z.2f}", None
    for word, _, size, colour, italic in line.words:
        if (look := (word.font, size, colour, italic)) != last:
            spelt += _look(last := look)
    return spelt


def _outline(path: Path) -> str:
    return pdf_path(path) + "*" * path.even_odd


@lru_cache(maxsize=4096)
def _look(value: object) -> str:
    """The cache cannot tell 1 from 1.0, so they are spelt alike, or a hash would depend on its history."""
    if isinstance(value, Font):
        value = value.face.family, value.face.weight
    if isinstance(value, tuple):
        return f"({' '.join(map(_look, value))})"
    return f"{value:z.4f}" if isinstance(value, int | float) else str(value)
