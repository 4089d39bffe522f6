"""Styles, scripts and fonts. Their address changes with their content, so browsers may keep them for good.

A ruleset's own are in its `static` folder, and are served under its key. Every page of its campaigns has `style.css`.
"""

import base64
import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from warroom.engine.ruleset import Ruleset
from warroom.rulesets import installed


def folder_of(ruleset: Ruleset) -> Path:
    return Path(str(files(ruleset.package)))


def _ruleset_folders() -> dict[str, Path]:
    folders = {key: folder_of(ruleset) / "static" for key, ruleset in installed().items()}
    return {key: folder for key, folder in folders.items() if folder.is_dir()}


def _hash_of_files_in(*folders: Path) -> str:
    digest = hashlib.sha256()
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


FOLDER = Path(__file__).parent / "static"
RULESET_FOLDERS = _ruleset_folders()
# The keys of the rulesets that have a style sheet.
STYLED = {key for key, folder in RULESET_FOLDERS.items() if (folder / "style.css").is_file()}
VERSION = _hash_of_files_in(FOLDER, *RULESET_FOLDERS.values())
URL = f"/static/{VERSION}/"
_MEDIA_TYPES = {"woff2": "font/woff2", "svg": "image/svg+xml"}


@cache
def style_sheet_link(ruleset_key: str) -> Markup:
    """Draws the link to a ruleset's style sheet, if it has one."""
    if ruleset_key not in STYLED:
        return Markup()
    return Markup('<link rel="stylesheet" href="{}{}/style.css">').format(URL, ruleset_key)


def data_address(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def embedded(style_sheets: Iterable[Path]) -> Markup:
    """Joins style sheets and puts their fonts and pictures inside them, for a page that is saved as one file."""

    def as_data(url: re.Match[str]) -> str:
        data = (FOLDER / url["file"]).read_bytes()
        return f"url({data_address(_MEDIA_TYPES[url['extension']], data)})"

    text = "\n".join(file.read_text("utf-8") for file in style_sheets)
    return Markup(re.sub(r"url\((?P<file>[\w/-]+\.(?P<extension>woff2|svg))\)", as_data, text))
