"""The colours of the Shields kit."""

from generator.scene.palette import field, mark, on_field

NAVY_HEX, TEAL_HEX = "#14304f", "#0b7482"

NAVY, TEAL, ALARM, PENCIL = mark(NAVY_HEX), mark(TEAL_HEX), mark("#c2401f"), mark("#4a4a4a")
NAVY_FIELD, TEAL_FIELD = field(NAVY_HEX), field(TEAL_HEX)
#: Tints, from strong to faint.
SKY, MIST, HAZE = field("#bfe3e8"), field("#dff1f3"), field("#eef7f8")
GLOW = on_field("#7fe0e6")
#: The ground of an attack track.
BLUSH = field("#fbe9e2")
