"""The WSGI application, for gunicorn, waitress and runserver."""

import os

from django.core.wsgi import get_wsgi_application

from game.coach import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pinochle_site.settings")
application = get_wsgi_application()
warm_up()
