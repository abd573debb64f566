"""The pictures of the Shields kit: cities, scenery, machines and the cover."""
