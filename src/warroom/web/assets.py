"""Styles, scripts and fonts. Their address changes with their content, so browsers may keep them for good.

A ruleset's own are in its `static` folder, and are served under its key. Every page of its campaigns has `style.css`.
"""

import hashlib
from importlib.resources import files
from pathlib import Path

from warroom.engine.ruleset import Ruleset
from warroom.rulesets import installed


def folder_of(ruleset: Ruleset) -> Path:
    return Path(str(files(ruleset.package)))


FOLDER = Path(__file__).parent / "static"
_OWN = {key: folder_of(ruleset) / "static" for key, ruleset in installed().items()}
RULESET_FOLDERS = {key: folder for key, folder in _OWN.items() if folder.is_dir()}
STYLED = {key for key, folder in RULESET_FOLDERS.items() if (folder / "style.css").is_file()}
_FILES = (
    file for folder in (FOLDER, *RULESET_FOLDERS.values()) for file in sorted(folder.rglob("*")) if file.is_file()
)
URL = f"/static/{hashlib.sha256(b''.join(file.read_bytes() for file in _FILES)).hexdigest()[:8]}/"
