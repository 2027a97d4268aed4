from django.urls import path
from django.views.generic import TemplateView

app_name = "game"
page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", page, name="lobby"),
    path("<uuid:game_id>/", page, name="table"),
    path("deals/<uuid:deal_id>/", page, name="review"),
]
