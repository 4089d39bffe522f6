"""Makes a campaign's rulebook from its ruleset's `rulebook.md`, a Jinja template of plain text.

The text begins with the credit. `# Title` opens a chapter, `## ID Title` opens a rule, and an empty line a paragraph.
The template is given the house rules as `rules`, the ruleset's `helpers`, and `with_sides`, which is false if the rules
about sides are to be left out. The common rules are added to it.
"""

import re
from functools import cache, lru_cache

import jinja2

from warroom.engine import text
from warroom.engine.rulebook import Chapter, Rule, Rulebook
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import Settings

# It stands before a value that begins like a heading. Typed text never holds one.
_NO_HEADING = "\u200b"


def rulebook_of(ruleset: Ruleset, rules: Settings, with_sides: bool = True) -> Rulebook:
    given = {"rules": rules, "helpers": ruleset.interface.helpers, "with_sides": with_sides}
    own = _template(ruleset.package, "rulebook.md").render(given)
    common = _template("warroom.formats", "common_rules.md").render(given)
    return _read(f"{own}\n{common}")


@lru_cache(maxsize=32)
def _read(written: str) -> Rulebook:
    credit, *chapters = re.split(r"^# ", written, flags=re.MULTILINE)
    return Rulebook(_paragraphs(credit), tuple(map(_chapter, chapters)))


def _chapter(written: str) -> Chapter:
    title, *rules = re.split(r"^## ", written, flags=re.MULTILINE)
    return Chapter(_paragraphs(title), tuple(map(_rule, rules)))


def _rule(written: str) -> Rule:
    heading, _, body = written.partition("\n")
    rule_id, _, title = heading.partition(" ")
    return Rule(rule_id, _paragraphs(title), _paragraphs(body))


def _paragraphs(written: str) -> str:
    """Puts each paragraph on one line."""
    paragraphs = re.split(r"\n\s*\n", written.replace(_NO_HEADING, "").strip())
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def _as_plain_text(value: object) -> str:
    written = str(value)
    return _NO_HEADING + written if written.startswith("#") else written


@cache
def _template(package: str, name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package, "."),
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=_as_plain_text,
    )
    environment.globals.update(count=text.count, listed=text.listed)
    environment.filters.update(commas="{:,}".format, signed=text.signed, ordinal=text.ordinal)
    return environment.get_template(name)
