"""Users' pictures in a scene. `design.picture_files` finds a file, and these put it on a piece."""

from generator.components.pictures.finished import finished_picture
from generator.components.pictures.placing import Fit, has_clear_parts, picture_icon, picture_in

__all__ = ["Fit", "finished_picture", "has_clear_parts", "picture_icon", "picture_in"]
