"""Classes: a teacher sets work, and sees how the pupils get on. docs/classes.md describes them."""
