"""The pages of the quizzes, the tests and the progress."""
