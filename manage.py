#!/usr/bin/env python
"""Django's command-line utility."""

import os
import subprocess
import sys

from pinochle_site.command import manage

if __name__ == "__main__":
    command = sys.argv[1:2]
    if command == ["test"]:
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[2:]]))
    if command == ["runserver"] and not os.environ.get("PINOCHLE_URL"):
        os.environ.setdefault("PINOCHLE_DEBUG", "1")
    manage(sys.argv)
