"""Layout checks on scenes, and playability checks through the engine."""
