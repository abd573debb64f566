"""Pure maths: the lattice, the country, card faces, imposition and box nets."""
