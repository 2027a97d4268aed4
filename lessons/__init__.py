"""The course: lessons, quizzes, mastery and progress."""
