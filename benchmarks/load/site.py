"""A throwaway site: its own data folder, database and server."""

import os
import re
import signal
import subprocess
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection

from scripts.postgres import free_port, running_postgres

WORKERS, THREADS = 2, 4


class Site:
    def __init__(self, waitress, postgres):
        self.waitress, self.postgres, self.port = waitress, postgres, free_port()
        self.mail_port = free_port()

    def __str__(self):
        server = (
            "waitress" if self.waitress else f"gunicorn, {WORKERS} workers of {THREADS} threads"
        )
        return f"{'PostgreSQL' if self.postgres else 'SQLite'}, {server}"

    def start(self):
        address = f"127.0.0.1:{self.port}"
        if self.waitress:
            command = ["waitress", f"--listen={address}", "--threads=6", "--connection-limit=500"]
        else:
            command = ["gunicorn", f"--bind={address}", "--log-level=warning"]
            command += [f"--workers={WORKERS}", f"--threads={THREADS}", "--timeout=300"]
        self.process = subprocess.Popen(
            [sys.executable, "-m", *command, "benchmarks.load.wsgi:application"],
            start_new_session=True,
        )
        self.wait_until_healthy(seconds=400)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def health(self):
        probe = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            probe.request("GET", "/healthz")
            return probe.getresponse().status
        except (OSError, HTTPException):
            return None
        finally:
            probe.close()

    def wait_until_healthy(self, seconds):
        deadline = time.monotonic() + seconds
        while self.health() != 200:
            assert self.process.poll() is None, "the server has stopped"
            assert time.monotonic() < deadline, "the site is still down"
            time.sleep(0.1)

    def largest_worker(self):
        """Its resident memory, in MB."""
        pid = self.process.pid
        workers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        statuses = [Path(f"/proc/{each}/status").read_text() for each in [pid, *workers]]
        sizes = [int(size) for size in re.findall(r"VmRSS:\s+(\d+)", "".join(statuses))]
        return round(max(sizes) * 1024 / 1e6)


@contextmanager
def running_site(description, **flags):
    """Also sets Django up in this process, on the same database, to see what was stored.

    `flags` are the script's own, each with its help, and are read from `site.options`.
    """
    parser = ArgumentParser(description=description)
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    parser.add_argument("--waitress", action="store_true", help="instead of gunicorn")
    for name, help_ in flags.items():
        parser.add_argument(f"--{name}", action="store_true", help=help_)
    options = parser.parse_args()
    with ExitStack() as stack:
        postgres = stack.enter_context(running_postgres()) if options.postgres else None
        site = Site(options.waitress, postgres)
        site.options = options
        for name in [name for name in os.environ if name.startswith("PINOCHLE_")]:
            del os.environ[name]
        os.environ |= {
            "DJANGO_SETTINGS_MODULE": "pinochle_site.settings",
            "PINOCHLE_DATA_DIR": stack.enter_context(TemporaryDirectory()),
            "PINOCHLE_MAIL_URL": f"smtp+plain://127.0.0.1:{site.mail_port}",
            "DATABASE_URL": postgres.url if postgres else "",
        }
        django.setup()
        call_command("migrate", verbosity=0)
        stack.callback(connection.close)
        stack.callback(site.kill)
        site.start()
        time.sleep(5)  # for the slower worker
        print(f"{site}; load average at the start {os.getloadavg()[0]:.1f}")
        yield site
