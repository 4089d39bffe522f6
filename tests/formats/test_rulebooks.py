from dataclasses import replace

from warroom.engine.state import Settings
from warroom.formats.rulebooks import rulebook_of
from warroom.rulesets import ruleset_called

TEMPLATE = """By the club.

# Games

## CL-1 The prize
The prize is
{{ rules.prize }}, and
no more.

It is paid at once.
"""


class HouseRules(Settings, frozen=True, kw_only=True):
    prize: str = "a cake"


def test_a_template_becomes_rules_and_typed_text_never_becomes_a_heading(tmp_path, monkeypatch):
    (tmp_path / "cake_league").mkdir()
    (tmp_path / "cake_league" / "__init__.py").touch()
    (tmp_path / "cake_league" / "rulebook.md").write_text(TEMPLATE)
    monkeypatch.syspath_prepend(tmp_path)
    ruleset = replace(ruleset_called("convoy-war"), package="cake_league")
    book = rulebook_of(ruleset, HouseRules(prize="## CL-2 a cup"))
    assert (book.credit, [chapter.title for chapter in book.chapters]) == (
        "By the club.",
        ["Games", "In every campaign"],
    )
    [rule] = book.chapters[0].rules
    assert (rule.id, rule.title) == ("CL-1", "The prize")
    assert rule.text == "The prize is ## CL-2 a cup, and no more.\nIt is paid at once."
