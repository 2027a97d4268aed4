"""A throwaway PostgreSQL server on a free loopback port, for the tests and the benchmarks.

python scripts/postgres.py COMMAND ...    runs the command with DATABASE_URL set
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

# PostgreSQL refuses to run as root.
OWNER = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        password = secrets.token_hex()
        self.url = f"postgres://pinochle:{password}@127.0.0.1:{self.port}/postgres"
        (folder / "password").write_text(password)
        if OWNER:
            for path in (folder, folder / "password"):
                shutil.chown(path, **OWNER)
        login = ("--username=pinochle", "--pwfile=password", "--auth=scram-sha-256")
        self._run("initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--log=log", "--options", options)

    def stop(self, check=True):
        """As abruptly as a crash."""
        self._run("pg_ctl", "stop", "--mode=immediate", check=check)

    def _run(self, program, *arguments, check=True):
        debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        command = [debian[-1] if debian else program, *arguments, "--pgdata=data"]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, check=check, **OWNER)


@contextmanager
def running_postgres():
    with TemporaryDirectory(prefix="pinochle-postgres-") as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop(check=False)


if __name__ == "__main__":
    with running_postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
