from django.urls import path

from .views import lobby, replay, review, table

app_name = "game"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("<uuid:pk>/", table.table, name="table"),
    path("deals/<uuid:pk>/", review.review, name="review"),
    path("deals/<uuid:pk>/moments/<int:number>/", review.retry, name="retry"),
    path("deals/<uuid:pk>/steps/", replay.steps, name="steps"),
    path("shared/<str:code>/", replay.shared, name="shared"),
]
