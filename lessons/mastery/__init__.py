"""How well a learner knows each skill, and when it should come back."""
