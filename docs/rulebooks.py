"""Writes docs/rules/ from the rulebooks that the app shows. Run: .venv/bin/python -m docs.rulebooks"""

from pathlib import Path

from warroom.formats.rulebooks import rulebook_of
from warroom.rulesets import installed

FOLDER = Path(__file__).with_name("rules")


def as_markdown(ruleset):
    book = rulebook_of(ruleset, ruleset.settings())
    parts = [f"# The rules of {ruleset.title}", "<!-- Written by docs/rulebooks.py. -->", book.credit]
    parts.append(f"These are the usual numbers. [{ruleset.title}](../{ruleset.key}.md) says what to tap.")
    for chapter in book.chapters:
        parts.append(f"## {chapter.title}")
        parts += (f"**{rule.id} {rule.title}.** " + rule.text.replace("\n", "\n\n") for rule in chapter.rules)
    return "\n\n".join(parts) + "\n"


def pages():
    ours = (ruleset for ruleset in installed().values() if ruleset.package.startswith("warroom."))
    return {FOLDER / f"{ruleset.key}.md": as_markdown(ruleset) for ruleset in ours}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for file, text in pages().items():
        file.write_text(text, "utf-8")
