"""Where things are on disk: the shipped assets, and the data folder with the SQLite database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

# A wheel carries templates/, static/ and locale/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent


def data_dir() -> Path:
    chosen = os.environ.get("YESTERSHEET_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("yestersheet", appauthor=False)


def secret_key(folder: Path) -> str:
    """The key that signs logins, made on first use and kept, so that a restart signs nobody out."""
    path = folder / "secret_key"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists() or not path.stat().st_size:
        path.touch(mode=0o600)
        path.write_text(secrets.token_urlsafe(50), encoding="ascii")
    return path.read_text(encoding="ascii").strip()
