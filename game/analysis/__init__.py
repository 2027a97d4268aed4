"""Looking back at a deal or a game: its review, the analysis board, and a second try."""
