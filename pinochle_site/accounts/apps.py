from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "pinochle_site.accounts"

    def ready(self) -> None:
        from .learners import adopt_guest

        user_logged_in.connect(adopt_guest)
