"""Create .venv and install the project there, unless that is already done.

Run by itself, it takes the extras to install: python scripts/install.py dev server
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
RECORD = VENV / "installed.txt"  # three lines: the checkout's path, a digest, the extras


def install(*extras):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Pinochle School needs Python 3.11 or later, not {sys.version.split()[0]}.")
    wanted = set(extras)
    if os.environ.get("DATABASE_URL", "").startswith("postgres"):
        wanted.add("server")
    recipe = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    digest = hashlib.sha256(recipe).hexdigest()
    record = RECORD.read_text("utf-8").split("\n") if RECORD.exists() else []
    place, installed_digest, installed = record if len(record) == 3 else (str(ROOT), "", "")

    usable = place == str(ROOT) and PYTHON.exists()  # a moved environment points at its old home
    if usable and installed_digest == digest and wanted <= set(installed.split()):
        return
    print("Installing Pinochle School. The first time, this takes a minute or two.", flush=True)
    if not usable or _pip("--version", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        _create_environment()
    names = sorted(wanted | set(installed.split()))
    project = f".[{','.join(names)}]" if names else "."
    command = ("install", "--quiet", "--prefer-binary", "--editable", project)
    if _pip(*command, "--constraint", "constraints.txt"):
        print("The tested versions could not be installed here. Trying others.", flush=True)
        if _pip(*command):
            sys.exit("The installation failed. Check the internet connection, then try again.")
    RECORD.write_text("\n".join([str(ROOT), digest, " ".join(names)]), "utf-8")


def hand_over(program, *arguments):
    """Become one of the environment's programs, so that signals and the exit status are its own."""
    command = [str(PROGRAMS / program), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def _create_environment():
    try:
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot create {VENV}: {error}\nOn Debian or Ubuntu, install python3-venv.")


def _pip(*arguments, **streams):
    command = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", *arguments]
    return subprocess.call(command, cwd=ROOT, **streams)


if __name__ == "__main__":
    install(*sys.argv[1:])
