"""The pages of the practice game."""
