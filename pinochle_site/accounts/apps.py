from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class AccountsConfig(AppConfig):
    name = "pinochle_site.accounts"

    def ready(self) -> None:
        from allauth.account.signals import email_changed

        from .adapter import tell_old_address
        from .learners import adopt_guest

        user_logged_in.connect(adopt_guest)
        email_changed.connect(tell_old_address)
