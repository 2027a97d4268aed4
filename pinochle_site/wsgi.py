"""The WSGI application, for gunicorn, waitress and runserver."""

import os
import sys

from django.core.wsgi import get_wsgi_application

from game.coach import warm_up

# A move gives up the interpreter hundreds of times. Beside a long import, Python's usual 5 ms to
# get it back would add up to seconds.
sys.setswitchinterval(0.001)
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pinochle_site.settings")
application = get_wsgi_application()
warm_up()
