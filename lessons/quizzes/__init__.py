"""Questions: how they are made, asked in rounds, graded and diagnosed."""
