"""Seeded, quick fuzzing."""

from hypothesis import settings
from hypothesis import strategies as st

quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)
# Lone surrogates included.
any_text = st.text(st.characters(exclude_categories=()), max_size=30)


@st.composite
def damaged(draw, text):
    """A valid text with a few stretches cut out or replaced."""
    patches = st.text(text + "0123456789\0\ud800", max_size=3) | any_text
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(patches) + text[start + draw(st.integers(0, 4)) :]
    return text


def attempt(read, *arguments):
    """The result and None, or None and the refusal. Any other exception fails the test."""
    try:
        return read(*arguments), None
    except ValueError as error:
        return None, error
