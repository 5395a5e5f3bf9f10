"""Hand histories, odds, strategy and the rulebook. Knows only the engine."""
