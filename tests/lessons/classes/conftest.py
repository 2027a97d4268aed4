import pytest

from tests.lessons.classes.people import a_pupil, a_teacher


@pytest.fixture
def classroom(db):
    """Its `client` is the teacher's."""
    return a_teacher()


@pytest.fixture
def pupil(classroom):
    """A guest who has joined. Their `client` is their browser."""
    return a_pupil(classroom)
