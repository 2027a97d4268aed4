from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from pinochle_site.accounts.learners import guest_joined

        from .models import move_games

        guest_joined.connect(move_games)
