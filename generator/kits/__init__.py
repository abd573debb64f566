"""One folder a game: design, geometry and text become scenes. The art lives here."""
