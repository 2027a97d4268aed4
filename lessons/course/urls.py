from django.urls import path

from .index_page import index
from .lesson_page import lesson
from .reference_pages import glossary, reference

urlpatterns = [
    path("lessons/", index, name="index"),
    path("lessons/<slug:slug>/", lesson, name="lesson"),
    path("rules/", reference, {"name": "rules"}, name="rules"),
    path("rules/aid/", reference, {"name": "aid", "template": "aid"}, name="aid"),
    path("rules/scoring/", reference, {"name": "scoring-examples"}, name="examples"),
    path("glossary/", glossary, name="glossary"),
    path("faq/", reference, {"name": "faq"}, name="faq"),
]
