"""What any game can print: a rulebook, a box, a score pad, charts, calibration and ornaments."""
