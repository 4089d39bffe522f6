"""Keeps the templates' indentation out of the pages that are sent."""

import re

from jinja2.ext import Extension

_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)
# A statement or a comment that has its lines to itself, and does not already end with a minus sign.
_LONE_STATEMENT = re.compile(r"^(\{%(?:(?!%\}).)*)(?<!-)(%\})$", re.MULTILINE | re.DOTALL)
_LONE_COMMENT = re.compile(r"^(\{#(?:(?!#\}).)*)(?<!-)(#\})$", re.MULTILINE | re.DOTALL)


class WithoutIndentation(Extension):
    """Drops indentation, and the line break after a statement or comment that stands alone.

    Every other line break stays, and reads as a space. Jinja's `trim_blocks` would drop more, and so join two words
    whenever the formatter wrapped a sentence after `{% endif %}`.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = _INDENTATION.sub("", source)
        source = _LONE_STATEMENT.sub(r"\1-\2", source)
        return _LONE_COMMENT.sub(r"\1-\2", source)
