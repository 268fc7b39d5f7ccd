"""The real settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

# The database URL stays: it is how the same tests run on PostgreSQL, in a test database of their own.
for name in [name for name in os.environ if name.startswith("YESTERSHEET_") and name != "YESTERSHEET_DATABASE_URL"]:
    del os.environ[name]
os.environ["YESTERSHEET_DATA_DIR"] = tempfile.mkdtemp(prefix="yestersheet-tests-")
atexit.register(shutil.rmtree, os.environ["YESTERSHEET_DATA_DIR"], ignore_errors=True)

from yestersheet.settings import *  # noqa: E402, F403
from yestersheet.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since an in-memory database does not lock as the real one does, and the race tests use threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

RATE_LIMITS = False  # every test comes from one address
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STRICT_LOG_LINES = True
DISCORD_ORIGIN = ""  # a test that posts sets its own stand-in
