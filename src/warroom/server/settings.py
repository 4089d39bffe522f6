"""Django's settings. `open_installation` fills the environment that they read."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from warroom.engine.refusal import Refusal
from warroom.server import database
from warroom.web import assets

DATA = Path(os.environ["WARROOM_DATA"])
# The address that players use, where it is not the one in the gamesmaster's own browser.
PUBLIC_URL = os.environ.get("WARROOM_URL", "")
_IS_ON_LAN = bool(os.environ.get("WARROOM_ON_LAN"))
IS_BEHIND_PROXY = bool(PUBLIC_URL) and not _IS_ON_LAN
IS_HTTPS = PUBLIC_URL.startswith("https:")

# Without this, notices go only to known services, so that no player can point this server at its own network.
NOTIFIES_ANY_ADDRESS = bool(os.environ.get("WARROOM_NOTIFY_ANY_ADDRESS"))
_kept = os.environ.get("WARROOM_BACKUPS") or "7"
if not _kept.isdecimal():
    raise Refusal("WARROOM_BACKUPS must be the number of daily backups to keep, or 0 for none.")
BACKUPS_KEPT = int(_kept)
# Named here because the pages that delete a campaign may not import the server.
BACK_UP_BEFORE_DELETING = "warroom.server.backups.before_deleting"

# Django wants one, but we sign nothing with it. What nodes must share is in the database.
SECRET_KEY = secrets.token_urlsafe(50)
DEBUG = False
ALLOWED_HOSTS = ["*"] if _IS_ON_LAN else ["localhost", "127.0.0.1", "[::1]", urlsplit(PUBLIC_URL).hostname or ""]

INSTALLED_APPS = ["warroom.storage"]
ROOT_URLCONF = "warroom.server.urls"
MIDDLEWARE = ["warroom.web.middleware.CompressText", "warroom.web.middleware.guard"]
if IS_HTTPS:
    MIDDLEWARE += [
        "django.middleware.security.SecurityMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ]
MIDDLEWARE += [
    "warroom.web.middleware.serve_assets",
    "warroom.web.middleware.renew_cookies",
    "django.middleware.csrf.CsrfViewMiddleware",
]
DATABASES = {"default": database.settings_for(DATA, os.environ.get("DATABASE_URL", ""))}
# The cache holds only the counts of `web.rate_limits`.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}}
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_ROOT = assets.FOLDER
STATIC_URL = assets.URL
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
WHITENOISE_MAX_AGE = 365 * 24 * 3600

SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if IS_HTTPS else None
SECURE_SSL_REDIRECT = IS_HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
SECURE_HSTS_SECONDS = 365 * 24 * 3600
# These two checks ask for HSTS on subdomains and in browsers' preload lists, which would bind a club's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = IS_HTTPS
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "warroom.web.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 500_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000
DATA_UPLOAD_MAX_NUMBER_FILES = 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"hide_links": {"class": "warroom.server.logs.HideLinks"}},
    "filters": {"drop_repeated_outages": {"()": "warroom.server.logs.DropRepeatedOutages"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "level": "ERROR",
            "formatter": "hide_links",
            "filters": ["drop_repeated_outages"],
        }
    },
    "root": {"handlers": ["stderr"]},
    # A stranger's bad request is answered, and is no news to the host.
    "loggers": {"django.security": {"level": "CRITICAL"}},
}
