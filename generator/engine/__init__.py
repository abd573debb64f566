"""Pure rules, bots and simulation for each game. Knows nothing of drawing."""
