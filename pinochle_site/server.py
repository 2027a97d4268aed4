"""The server for one machine: waitress, which runs on Windows too."""

import errno
import locale
import socket
import sys
import webbrowser
from threading import Thread

from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import DatabaseError, connections
from django.utils import translation
from django.utils.translation import gettext as _
from waitress import create_server

from .invitations import EVERY_ADDRESS, home_address


def serve(host: str, port: int, open_browser: bool) -> None:
    with translation.override(_terminal_language()):
        listener = _listen(host, port)
        _migrate()
        server = create_server(
            get_internal_wsgi_application(),
            sockets=[listener],
            server_name=listener.getsockname()[0],  # invitations ask whom it listens to
            threads=6,
            connection_limit=500,
            # Well above the site's own limit, whose refusal is the clearer one.
            max_request_body_size=4 * settings.IMPORT_MAX_SIZE,
            # Beyond these waitress spools to disk, and a full one would stop downloads.
            outbuf_overflow=4 * settings.IMPORT_MAX_SIZE,
            outbuf_high_watermark=4 * settings.IMPORT_MAX_SIZE,
            clear_untrusted_proxy_headers=False,  # the settings say how far to trust them
        )
        url = _url(listener)
        print(_("Pinochle School is open at %(url)s") % {"url": url})
        if listener.getsockname()[0] in EVERY_ADDRESS and (own := home_address()):
            there = f"http://{own}:{listener.getsockname()[1]}/"
            print(_("Phones on the same network can open %(url)s") % {"url": there})
        print(_("Its data is in %(folder)s") % {"folder": settings.DATA_DIR})
        print(_("Press Ctrl+C to stop."), flush=True)
    if open_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = _(
                "Port %(port)s is already in use. The school may be open already: if not, "
                "choose another port, for example with --port %(other)s."
            )
        else:
            message = _("Cannot listen on %(host)s, port %(port)s: %(cause)s")
        other = port + 1 if port < 65535 else 8000
        sys.exit(message % {"host": host, "port": port, "other": other, "cause": error.strerror})


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, OSError) as error:
        name = settings.DATABASES["default"]["NAME"]
        message = _("The database %(name)s cannot be used: %(cause)s")
        sys.exit(message % {"name": name, "cause": error})
    connections.close_all()


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _terminal_language() -> str:
    name = locale.setlocale(locale.LC_CTYPE)  # "fr_CA.UTF-8", or on Windows "French_France.1252"
    code = name[:2].lower()
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
