"""Styles, scripts and fonts. Their address changes with their content, so browsers may keep them for good.

A ruleset's own are in its `static` folder, and are served under its key. Every page of its campaigns has `style.css`.
"""

import base64
import hashlib
import re
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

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
_TYPES = {"woff2": "font/woff2", "svg": "image/svg+xml"}


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def embedded(style_sheets: Iterable[Path]) -> Markup:
    """With their fonts and pictures, for a file that must need nothing else."""

    def held(found: re.Match[str]) -> str:
        return f"url({data_address(_TYPES[found[2]], (FOLDER / found[1]).read_bytes())})"

    text = "\n".join(file.read_text("utf-8") for file in style_sheets)
    return Markup(re.sub(r"url\(([\w/-]+\.(woff2|svg))\)", held, text))
