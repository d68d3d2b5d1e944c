import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

# Without bytecode, each of the programs that the tests start would spend seconds compiling Django and WeasyPrint.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    _BYTECODE = Path(__file__).parent.parent / ".pytest_cache" / "bytecode"
    sys.pycache_prefix = os.environ.setdefault("PYTHONPYCACHEPREFIX", str(_BYTECODE))
    sys.dont_write_bytecode = False

_FOLDER = os.environ["ROLLBOOK_DATA_DIR"] = tempfile.mkdtemp(prefix="rollbook-tests-")
atexit.register(shutil.rmtree, _FOLDER, ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the test's thread.

from rollbook.settings import *  # noqa: E402, F403
from rollbook.settings import ALLOWED_HOSTS, DATABASES  # noqa: E402

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "table.test"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Otherwise every new `Client` would list and stat all the static files.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # In memory, SQLite locks differently, and parallel writes fail.
    DATABASES["default"]["TEST"] = {"NAME": f"{_FOLDER}/test.sqlite3"}
