from django.urls import include, path

from .views import final, progress, quizzes

app_name = "lessons"
urlpatterns = [
    path("", include("lessons.course.urls")),
    path("quizzes/", quizzes.index, name="quizzes"),
    path("quizzes/practice/", quizzes.practice, name="practice"),
    path("quizzes/puzzles/", quizzes.puzzles, name="puzzles"),
    path("quizzes/placement/<slug:unit>/", quizzes.placement, name="placement"),
    path("quizzes/final/", final.final, name="final"),
    path("quizzes/final/questions/", quizzes.final_questions, name="final_questions"),
    path("quizzes/<slug:kind>/", quizzes.quiz, name="quiz"),
    path("progress/", progress.progress, name="progress"),
]
