"""The things that scenes are composed of. Each stands on its origin, lit from the left, facing right."""
