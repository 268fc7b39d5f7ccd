"""Django settings. Everything that a host can change comes from a YESTERSHEET_* variable."""

import os
import re
from hashlib import sha256
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from rules.reading import MAX_FILE_BYTES
from yestersheet.data import ASSETS, data_dir, secret_key

DATA_DIR = data_dir()
SECRET_KEY = secret_key(DATA_DIR)
DEBUG = os.environ.get("YESTERSHEET_DEBUG") == "1"
STRICT_LOG_LINES = DEBUG  # a line that cannot be drawn raises, instead of being logged and passed over
PUBLIC_URL = os.environ.get("YESTERSHEET_PUBLIC_URL", "").rstrip("/")
NETWORK_URL = os.environ.get("YESTERSHEET_NETWORK_URL", "")  # set by `serve --host`
DISCORD_ORIGIN = os.environ.get("YESTERSHEET_DISCORD_ORIGIN", "https://discord.com")  # empty: nothing is posted

# A GM's address changes from week to week, and no link that grants anything is ever mailed to a Host header.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "yestersheet.middleware.errors.csrf_failure"
CREATION_CODE = os.environ.get("YESTERSHEET_CREATION_CODE", "").strip()

# A server behind its own proxy has one address, and takes nothing but HTTPS there.
HTTPS_ONLY = PUBLIC_URL.startswith("https://") and bool(os.environ.get("YESTERSHEET_TRUSTED_PROXIES"))
if HTTPS_ONLY:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    ALLOWED_HOSTS = [re.sub(r":\d+$", "", SECURE_SSL_HOST), "localhost", "127.0.0.1", "[::1]"]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, bind a host's other sites too. That is theirs to choose, at the proxy.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "rest_framework",
    "drf_spectacular",
    "rules",
    "accounts",
    "campaigns",
    "sheets",
]

MIDDLEWARE = [
    "yestersheet.middleware.logs.log_requests",
    "yestersheet.middleware.https.follow_scheme",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "yestersheet.middleware.headers.protect_pages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "yestersheet.middleware.pacing.PaceMiddleware",
    "yestersheet.middleware.bodies.refuse_unread",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "yestersheet.middleware.errors.RefusalMiddleware",
    "yestersheet.middleware.outages.OutageMiddleware",
]

ROOT_URLCONF = "yestersheet.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "yestersheet.templating.environment", "auto_reload": DEBUG},
    }
]

# How long a change waits for a lock. A page gives up on its request after 25 seconds.
_patience = os.environ.get("YESTERSHEET_LOCK_SECONDS", "")
LOCK_SECONDS = min(int(_patience), 600) if re.fullmatch("[1-9][0-9]*", _patience) else 20

DATABASES: dict[str, Any]
if database_url := os.environ.get("YESTERSHEET_DATABASE_URL"):
    DATABASES = {"default": dj_database_url.parse(database_url, conn_max_age=None, conn_health_checks=True)}
    if DATABASES["default"]["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("it must start with postgres://")
    _given = DATABASES["default"].get("OPTIONS", {})
    DATABASES["default"]["OPTIONS"] = {
        # Left alone, the driver waits minutes in silence for a machine that has gone.
        "connect_timeout": 10,
        "keepalives_idle": 15,
        "keepalives_interval": 5,
        "tcp_user_timeout": 20_000,
        **_given,
        "options": f"-c lock_timeout={LOCK_SECONDS}s {_given.get('options', '')}",
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "yestersheet.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",  # every transaction is the write lock
                "timeout": LOCK_SECONDS,
                "init_command": (
                    "PRAGMA journal_mode=WAL;"
                    "PRAGMA synchronous=FULL;"  # a commit survives a power cut
                    "PRAGMA fullfsync=ON;"  # on macOS too, whose plain fsync stops at the drive's cache
                    "PRAGMA secure_delete=ON"  # a deleted message does not linger in the file's free pages
                ),
            },
        }
    }

YEAR = 365 * 24 * 60 * 60
AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Cookies ignore the port, so the default names would collide with any other Django site on this machine.
SESSION_COOKIE_NAME = "yestersheet_login"
CSRF_COOKIE_NAME = "yestersheet_csrf"
LANGUAGE_COOKIE_NAME = "yestersheet_language"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = YEAR

LANGUAGE_CODE = "en"
LANGUAGES = [("ko", "한국어"), ("en", "English")]
LOCALE_PATHS = [ASSETS / "locale"]

DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = MAX_FILE_BYTES
RATE_LIMITS = os.environ.get("YESTERSHEET_RATE_LIMITS", "").strip().lower() != "off"

# The address changes whenever a file does, so browsers may keep each one for good.
_static_files = sorted(path for path in (ASSETS / "static").rglob("*") if path.is_file())
STATIC_URL = f"/static/{sha256(b''.join(path.read_bytes() for path in _static_files)).hexdigest()[:8]}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0 if DEBUG else YEAR

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.api.BearerToken",
        "accounts.api.BrowserLogin",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "sheets.api.negotiation.OnlyOneWay",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "yestersheet.middleware.errors.api_error",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Yestersheet",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "POSTPROCESSING_HOOKS": ["sheets.api.schema.spell_out_games"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"tidy": {"()": "yestersheet.middleware.logs.Tidy"}},
    "formatters": {
        "discreet": {
            "class": "yestersheet.middleware.logs.Discreet",
            "format": "%(asctime)s %(levelname)s [%(process)d] %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": ["tidy"], "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "yestersheet": {"level": "INFO" if os.environ.get("YESTERSHEET_LOG") == "requests" else "WARNING"},
    },
}
