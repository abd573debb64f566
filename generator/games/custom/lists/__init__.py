"""Card lists: anyone's own deck, from a CSV, TSV or Excel file."""

from generator.games.custom.lists.reader import read_card_list

__all__ = ["read_card_list"]
