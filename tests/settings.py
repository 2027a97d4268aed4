"""The site's settings, kept away from the real data folder and from any real mail server."""

import atexit
import os
import shutil
from tempfile import mkdtemp

for _name in [name for name in os.environ if name.startswith("PINOCHLE_")]:
    del os.environ[_name]
os.environ["PINOCHLE_DATA_DIR"] = _folder = mkdtemp(prefix="pinochle-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from pinochle_site.settings import *  # noqa: E402, F403
from pinochle_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, so that threads meet the same locks as on a real site.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or else each test's client would list every static file
