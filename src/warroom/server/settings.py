"""Django's settings. `open_installation` fills the environment that they read."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from warroom.server.installation import secret_key
from warroom.web import assets

DATA = Path(os.environ["WARROOM_DATA"])
# The address that players use, where it is not the one in the gamesmaster's own browser.
PUBLIC_URL = os.environ.get("WARROOM_URL", "")

# Otherwise notices go only to known services, so that no player can point this server at its own network.
NOTIFIES_ANY_ADDRESS = bool(os.environ.get("WARROOM_NOTIFY_ANY_ADDRESS"))

SECRET_KEY = secret_key(DATA)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if os.environ.get("WARROOM_ANY_HOST"):
    ALLOWED_HOSTS = ["*"]
elif PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")

INSTALLED_APPS = ["warroom.campaigns"]
ROOT_URLCONF = "warroom.server.urls"
MIDDLEWARE = [
    "warroom.web.middleware.compress_text",
    "warroom.web.middleware.guard",
    "warroom.web.middleware.serve_assets",
    "django.middleware.csrf.CsrfViewMiddleware",
]
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "warroom.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL",
        },
    }
}
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_ROOT = assets.FOLDER
STATIC_URL = assets.URL
WHITENOISE_MAX_AGE = 365 * 24 * 3600

CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "warroom.web.errors.forged"
DATA_UPLOAD_MAX_MEMORY_SIZE = 500_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000
DATA_UPLOAD_MAX_NUMBER_FILES = 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
}
