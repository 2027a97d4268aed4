"""The practice game: stored games, the table, the review and the words for every reason."""
