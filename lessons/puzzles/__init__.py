"""Rated puzzles: the stock that is shipped, how it is mined, and a learner's rating."""
