from django.urls import include, path
from django.views.generic import TemplateView

app_name = "lessons"
page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", include("lessons.course.urls")),
    path("quizzes/", page, name="quizzes"),
    path("quizzes/final/", page, name="final"),
    path("quizzes/placement/<slug:unit>/", page, name="placement"),
    path("quizzes/<slug:kind>/", page, name="quiz"),
    path("progress/", page, name="progress"),
]
