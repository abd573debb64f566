"""What `replay` says of a game that is still going on."""

import json

from generator.cli import main


def test_an_unfinished_card_game_is_called_legal_once(tmp_path, capsys):
    record = tmp_path / "game.json"
    wagers = [["blue", "red"], ["green", "white"]]
    moves = [{"reveal": "red-3"}]
    record.write_text(
        json.dumps({"format": 1, "game": "rivals", "first": 1, "wagers": wagers, "moves": moves})
    )
    assert main(["replay", str(record)]) == 0
    assert capsys.readouterr().out == "Legal. The game is not over. Scores as they stand: 18, 18.\n"
