"""What any game can print: a rulebook, a box, a reference card, charts, calibration and ornaments."""
