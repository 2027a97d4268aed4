"""Tools for a real game, and the choice of house rules."""
