"""What the engine and the coach decide, put into the learner's language."""
