"""Keeps the templates' indentation and line breaks out of the pages that are sent."""

import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)
_LINE_BREAKS = re.compile(r"\n+")
# A statement or a comment that has its lines to itself, and has no minus sign to control its own whitespace.
_LONE_STATEMENT = re.compile(r"^(\{%(?!-)(?:(?!%\}).)*)(?<!-)(%\})$", re.MULTILINE | re.DOTALL)
_LONE_COMMENT = re.compile(r"^(\{#(?!-)(?:(?!#\}).)*)(?<!-)(#\})$", re.MULTILINE | re.DOTALL)


class WithoutIndentation(Extension):
    """Sends a line break and its indentation as one space, and a line that holds only a statement as nothing.

    Jinja's `trim_blocks` would instead join two words wherever the formatter wraps a sentence after `{% endif %}`.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        source = _INDENTATION.sub("", source)
        source = _LONE_STATEMENT.sub(r"\1-\2", source)
        return _LONE_COMMENT.sub(r"\1-\2", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        # Line breaks go only after lexing, so that an error still names the right line.
        for token in stream:
            if token.type == "data":
                yield Token(token.lineno, token.type, _LINE_BREAKS.sub(" ", token.value))
            else:
                yield token
