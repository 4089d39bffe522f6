"""Styles, scripts and fonts. Their address changes with their content, so browsers may keep them for good."""

import hashlib
from pathlib import Path

FOLDER = Path(__file__).parent / "static"
_CONTENT = b"".join(file.read_bytes() for file in sorted(FOLDER.rglob("*")) if file.is_file())
URL = f"/static/{hashlib.sha256(_CONTENT).hexdigest()[:8]}/"
del _CONTENT
