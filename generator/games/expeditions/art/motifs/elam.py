"""What belongs to the marshes and old cities of Khuzestan."""

from functools import cache

from generator.components.colours import GOLD, IVORY
from generator.components.ornaments.outlines import box, discs, figure, lens, limb, pierced, strand, stretched
from generator.scene.paths import circle, joined, polar, star

from ..painter import Coat, Kind, Motif, detail, glow, moved, shade, solid, tint
from .camp import FIRELIGHT
from .land import Stone
from .masonry import arch, arches, block

BRICK = Stone("#ffecb8", "#e6b672", "#7d4f6e", "#2c1840")
HILL = Stone("#9a78c0", "#6f4fa0", "#4c3380", "#2a1b52")
LEAF = Stone("#c9a0c8", "#33285f", "#221a48", "#170f33")
MARBLE = Stone("#fdf0f4", "#dcc8ec", "#8f72bc", "#2c1840")
MOONLIGHT, DARK = "#fff4d6", "#170f30"


@cache
def reed_hall() -> Motif:
    """A mudhif: a vault of bundled reeds, with lamplight behind its lattice."""
    vault = figure("-19 0 C -21 -38 21 -38 19 0")
    side = figure("0 -28.4 L 26 -24 Q 38 -20 37 0 L 0 0")
    hoops = joined(strand([(x - 12, -29), (x, -17), (x + 2, 0)], 0.7) for x in range(22, 38, 4))
    lattice = joined(limb((x, -9), (x + lean, -30), 0.45) for x in range(-36, 37, 3) for lean in (-21, 21))
    posts = [(x, 38 - abs(x) / 2.4) for x in (-16, -6.4, 6.4, 16)]
    return [
        Coat(side, BRICK.shade),
        detail(hoops, BRICK.deep, side),
        glow(vault, "#f7b04a", Kind.BODY),
        detail(lattice, BRICK.shade, vault),
        Coat(box(-20, -10, 40, 10), "#a8734f", within=vault),
        Coat(joined(limb((x, 0), (x, -height), 3.2, 1.3) for x, height in posts), BRICK.face),
        detail(joined(box(x - 1.4, -y, 2.8, 0.5) for x, _ in posts for y in range(4, 26, 5)), BRICK.shade),
        glow(arch(0, 0, 6.6, 13), "#fff0b0", Kind.BODY),
    ]


@cache
def buffalo() -> Motif:
    """Wading up to its shoulders."""
    back = figure("-24 0 C -23 -9 -12 -9 -6 -8.4 Q 0 -12 7 -9 L 9 0")
    head = (
        figure("3 -14 Q 8 -16.6 13 -14 L 12 -5 Q 12 -1 8 -1 Q 4 -1 4 -5")
        + lens(0.6, -11, 7, 2.6)
        + lens(15.4, -11, 7, 2.6)
    )
    horn = strand([(2, -14), (8, -15), (11, -19), (8.4, -23.4)], 2.8, 2.4, 0.2)
    return [
        solid(back + head, DARK),
        *(Coat(stretched(horn, 8, 0, side, 1), MARBLE.face) for side in (-1, 1)),
        Coat(circle(8, -3.4, 3.2, 2), HILL.face),
        tint(discs((5.6, -10, 0.6), (10.4, -10, 0.6)), IVORY),
        detail(lens(-6, 0.6, 44, 1.4), "#f2b8c8"),
    ]


@cache
def water_wheel() -> Motif:
    """Around its origin. Its paddles are boards on the ends of its spokes."""
    turns = range(10, 370, 30)
    paddles = joined(limb(polar(21, turn), polar(34, turn), 3.6) for turn in range(10, 370, 15))
    spokes = joined(limb((0, 0), polar(26, turn), 2.2) for turn in turns)
    return [
        Coat(paddles, "#a8734f"),
        Coat(spokes, "#c8905c"),
        Coat(pierced(circle(0, 0, 28.6), circle(0, 0, 23.6)) + circle(0, 0, 6), BRICK.face),
        solid(discs((0, 0, 2.6), *((*polar(26, turn), 0.7) for turn in turns)), BRICK.deep),
    ]


@cache
def shrine() -> Motif:
    """Daniel's tomb at Susa, under its spire of stepped cells."""
    coats: list[Coat] = [solid(limb((0, -66), (0, -75), 0.9, 0.3) + circle(0, -70, 1.2), GOLD)]
    for tier in range(10, -1, -1):
        half, base = 12 - tier, -24 - 4 * tier
        course = box(-half, base - 4, 2 * half, 4)
        coats += [
            Coat(course, MARBLE.light),
            tint(box(0.35 * half, base - 4, 0.65 * half, 4), MARBLE.face),
            detail(arches(0, base, 2 * half, max(1, round(half / 1.6)), 1.7, 3), MARBLE.shade),
        ]
    return [
        *coats,
        *block(0, 0, 58, 19, MARBLE),
        Coat(box(-11, -25, 22, 25), "#3fa3b0"),
        detail(joined(star(x, -22.4, 1.3, 0.7, 4) for x in range(-8, 9, 4)), IVORY),
        glow(
            arch(0, 0, 13, 19) + arches(-20, -2, 15, 2, 4.4, 11) + arches(18, -2, 12, 2, 4, 11),
            FIRELIGHT,
            Kind.BODY,
        ),
        solid(arch(0, 0, 5, 10), MARBLE.deep),
    ]


@cache
def bull_column() -> Motif:
    """A column of the palace at Susa, whose capital is two kneeling bulls."""
    bull = figure(
        "0 -82 L 7 -82 Q 9 -89 14 -89 L 18 -84 L 18.6 -80 L 16 -79.6 L 13.6 -82 Q 13.6 -77 12 -75 "
        "L 16 -74 L 15.6 -71 L 0 -71"
    )
    horn = strand([(14, -88), (17.6, -90), (17.6, -94)], 1.8, 0.2) + strand(
        [(12.6, -88), (9.6, -90.4), (10.4, -94)], 1.8, 0.2
    )
    half = [
        Coat(horn, GOLD),
        Coat(bull, MARBLE.face),
        detail(circle(15, -85, 0.55) + strand([(8.6, -85), (10, -80), (13, -77.6)], 0.9), MARBLE.deep),
    ]
    shaft = figure("-5.6 -6 L -4.4 -60 L 4.4 -60 L 5.6 -6")
    scrolls = [(side * 5.4, y) for side in (-1, 1) for y in (-68.4, -61)]
    return [
        Coat(shaft + box(-4.4, -71, 8.8, 12), MARBLE.face),
        shade(box(2, -71, 5, 66), MARBLE.shade, shaft),
        detail(joined(limb((x, -7), (0.8 * x, -70), 0.45) for x in (-3.6, -1.4, 0.8)), MARBLE.shade),
        Coat(discs(*((x, y, 2.3) for x, y in scrolls)), MARBLE.light),
        detail(discs(*((x, y, 0.9) for x, y in scrolls)), MARBLE.shade),
        Coat(figure("-10 1 Q -10 -5 -6 -7 L 6 -7 Q 10 -5 10 1"), MARBLE.face),
        *half,
        *moved(
            [coat._replace(colour=MARBLE.light) if coat.path is bull else coat for coat in half],
            0,
            0,
            flip=True,
        ),
    ]


@cache
def owl() -> Motif:
    """The eagle owl, perched on its origin."""
    body = figure(
        "-11 -41 L -4 -36 L 4 -36 L 11 -41 Q 12 -32 10.6 -27 C 15 -16 10 -4 5 -1 L 3 8 L -3 8 "
        "L -5 -1 C -10 -4 -15 -16 -10.6 -27 Q -12 -32 -11 -41"
    )
    feather = figure("-1.2 0 L 0 0.8 L 1.2 0 L 0 2.4")
    breast = joined(
        stretched(feather, x + 1.7 * (row % 2), y, 1)
        for row, y in enumerate(range(-21, -6, 4))
        for x in (-3.4, 0, 3.4)[: 3 - row % 2]
    )
    return [
        Coat(body, "#3d2866"),
        Coat(circle(0, -13.6, 6.6, 10.6), HILL.light),
        detail(breast, HILL.deep),
        Coat(discs((-4.8, -29.4, 5), (4.8, -29.4, 5)), MARBLE.face),
        glow(discs((-4.6, -29.6, 3), (4.6, -29.6, 3)), "#f9a82a", Kind.BODY),
        solid(
            discs((-4.6, -29.6, 1.6), (4.6, -29.6, 1.6))
            + figure("-11 -39 L 0 -33 L 11 -39 L 1.4 -30 L 0 -24 L -1.4 -30"),
            DARK,
        ),
        Coat(joined(box(x, -2, 1.2, 3.6, 0.6) for x in (-5, -3.4, 2.2, 3.8)), GOLD),
    ]


@cache
def canoe() -> Motif:
    """A mashoof, with a lamp on its high prow."""
    hull = figure("-24 -7 Q -14 -2.4 0 -3 Q 18 -3 28 -15 Q 23 1 8 1 L -14 1 Q -21 -1 -24 -7")
    return [
        solid(hull + limb((27, -14), (29, -10), 0.4), DARK),
        glow(box(27.6, -10.4, 2.8, 3.8, 1), FIRELIGHT, Kind.BODY),
    ]
