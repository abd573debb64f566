"""The one drawing model: millimetres from the top left, paths, text, pictures, symbols and named boxes."""
