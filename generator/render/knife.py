"""A cutting machine's paths, as SVG and as DXF. Both are in mm, and have a layer for each kind of path."""

import io
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from generator.geometry.plane import Point, Size
from generator.render.notation import number, svg_path
from generator.scene.paths import Path

#: Each layer's colour in SVG, and its number in DXF. Cutters tell cuts from folds by these.
_COLOURS = {"cut": ("#ff0000", 1), "fold": ("#0000ff", 5)}
#: A curve strays no further than this from the straight lines that stand for it in DXF, in mm.
_FLATNESS = 0.002
Layers = Mapping[str, Sequence[Path]]


def knife_svg(page: Size, layers: Layers) -> bytes:
    width, height = map(number, page)
    sizes = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": f"0 0 {width} {height}"}
    svg = Element("svg", sizes, xmlns="http://www.w3.org/2000/svg")
    for name, paths in layers.items():
        layer = SubElement(svg, "g", {"stroke-width": "0.1"}, id=name, fill="none", stroke=_COLOURS[name][0])
        for path in paths:
            SubElement(layer, "path", d=svg_path(path))
    data: bytes = tostring(svg, "utf-8", xml_declaration=True)
    return data


def knife_dxf(page: Size, layers: Layers) -> bytes:
    """Release 12, which every cutter's program reads. Its origin is the page's bottom left corner."""
    from ezdxf.addons.r12writer import r12writer

    with r12writer(text := io.StringIO()) as dxf:
        # They cut nothing, and give the drawing the page's size in a program that centres what it imports.
        for corner in ((0, 0), page):
            dxf.add_point(corner, layer="PAGE")
        for name, paths in layers.items():
            for path in paths:
                for points, is_closed in _polylines(path):
                    flipped = [(x, page[1] - y) for x, y in points]
                    dxf.add_polyline_2d(
                        flipped, closed=is_closed, layer=name.upper(), color=_COLOURS[name][1]
                    )
    return text.getvalue().encode("ascii")


def _polylines(path: Path) -> Iterator[tuple[list[Point], bool]]:
    from ezdxf.math import Bezier4P, Vec2

    points = iter(path.points)
    for verbs in path.verbs.split("M")[1:]:
        line = [next(points)]
        for verb in verbs.rstrip("Z"):
            if verb == "L":
                line.append(next(points))
            else:
                curve = Bezier4P([Vec2(line[-1]), *(Vec2(next(points)) for _ in range(3))])
                line += [(point.x, point.y) for point in curve.flattening(_FLATNESS)][1:]
        yield line, verbs.endswith("Z")
