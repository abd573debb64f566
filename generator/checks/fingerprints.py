"""A short hash of what a face prints, by which a later build tells what has changed.

It covers every path, colour, glyph, font and picture, to 0.01 mm, and nothing that leaves no ink, such as a
name or a role. If what it covers ever changes, raise `PRINTS_FORMAT`.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from weakref import WeakKeyDictionary

from xxhash import xxh3_64_hexdigest

from generator.design.options import Options
from generator.geometry.plane import IDENTITY
from generator.render.notation import numbers, pdf_path
from generator.scene.nodes import Area, Bitmap, Group, Node, Picture, Role, Shape, Symbol, Text, TextLine, Use
from generator.scene.pages import Face
from generator.scene.palette import Colour
from generator.scene.paths import Path
from generator.scene.separation import Profile, profile_of
from generator.text.fonts import Font, Word

#: Hashes of different formats cannot be compared.
PRINTS_FORMAT = 4


def fingerprint(faces: Sequence[Face], options: Options, stamps: bool = False) -> str:
    """Of a piece's sides. Its stamps, such as a version, count only with `stamps`."""
    hashes = map(_speller(options.ink, stamps).hash_of, faces)
    return digest(f"{_press(profile_of(options))} {' '.join(hashes)}")


def digest(data: bytes | str) -> str:
    return xxh3_64_hexdigest(data.encode(errors="replace") if isinstance(data, str) else data)


class _Speller:
    """Spells a drawing out as text. Numbers are formatted, since a cache cannot tell 1 from 1.0."""

    def __init__(self, ink: str, stamps: bool) -> None:
        self._ink, self._stamps = ink, stamps
        self._known: WeakKeyDictionary[Face | Symbol | Bitmap, str] = WeakKeyDictionary()

    def hash_of(self, thing: Face | Symbol | Bitmap) -> str:
        if known := self._known.get(thing):
            return known
        if isinstance(thing, Bitmap):
            return self._known.setdefault(thing, digest(thing.data))
        words = list(self._spelt(thing.nodes))
        if isinstance(thing, Face):
            words += [numbers(thing.size), _outline(thing.outline)]
        return self._known.setdefault(thing, digest(" ".join(words)))

    def _spelt(self, nodes: Sequence[Node]) -> Iterator[str]:
        for node in nodes:
            if isinstance(node, Shape):
                yield self._shape(node)
            elif isinstance(node, Text):
                yield from map(self._line, node.lines)
                yield from self._spelt(node.extras)
            elif isinstance(node, Use):
                yield self.hash_of(node.symbol) + numbers(node.transform)
            elif isinstance(node, Picture):
                yield self.hash_of(node.bitmap) + numbers(node.rect, 2)
            elif isinstance(node, Area):
                yield from [node.name] if node.role is Role.UNDERLAY else ()
            elif self._stamps or node.role is not Role.STAMP:
                yield from self._group(node)

    def _group(self, group: Group) -> list[str]:
        inside = list(self._spelt(group.nodes))
        if not inside or (group.transform == IDENTITY and not group.clip and group.opacity == 1):
            return inside
        return [f"({numbers(group.transform)} {_outline(group.clip)} {group.opacity:.4f}", *inside, ")"]

    def _shape(self, shape: Shape) -> str:
        path, fill, stroke, width, dash, _, (cap, join, limit), opacity = shape
        line = f"{_paint(stroke, self._ink)} {cap} {join} {numbers((width, limit, *dash))}" if stroke else ""
        return f"{_outline(path)} {_paint(fill, self._ink)} {opacity:.4f} {line}"

    def _line(self, line: TextLine) -> str:
        spelt, last = [f"{line.y:z.2f} {line.ink.right if line.ink else 0:z.2f}"], None
        for word, x, size, colour, italic in line.words:
            if (look := (size, colour, italic)) != last:
                last = look
                spelt.append(f"{line.x + x:z.2f} {size:.4f} {_paint(colour, self._ink)} {italic:d}")
            spelt.append(_glyphs(word))
        return " ".join(spelt)


_speller = cache(_Speller)


def _outline(path: Path | None) -> str:
    return pdf_path(path) + "*" * path.even_odd if path else ""


@lru_cache(maxsize=4096)
def _paint(colour: Colour | None, ink: str) -> str:
    return bytes(colour.resolve(ink)).hex() if colour else ""


@lru_cache(maxsize=30_000)
def _glyphs(word: Word) -> str:
    return digest(_font(word.font) + " ".join([f"{g.id} {g.x:z.3f} {g.y:z.3f}" for g in word.glyphs]))


@lru_cache(maxsize=64)
def _font(font: Font) -> str:
    face = font.face
    return f"{digest(face.tables.blob.data)} {face.tables.index} {face.axes} {font.thickened}"


@lru_cache(maxsize=4)
def _press(profile: Profile | None) -> str:
    return digest(profile.data) if profile else ""
