from django.urls import path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("lessons/", page, name="index"),
    path("lessons/<slug:slug>/", page, name="lesson"),
    path("rules/", page, name="rules"),
    path("glossary/", page, name="glossary"),
    path("faq/", page, name="faq"),
]
