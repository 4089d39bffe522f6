"""What an iPhone needs, and Chromium cannot show."""

import re

import pytest

from warroom.engine.fields import Field
from warroom.web import assets
from warroom.web.rendering import macros


@pytest.mark.parametrize("name", ["user-select", "print-color-adjust", "text-size-adjust", "backdrop-filter"])
def test_styles_have_the_prefixes_that_safari_needs(name):
    folders = (assets.FOLDER, *assets.RULESET_FOLDERS.values())
    styles = "\n".join(file.read_text() for folder in folders for file in folder.glob("*.css"))
    rules = re.findall(r"\{[^{}]*\}", styles)
    assert [rule for rule in rules if f" {name}:" in rule and f"-webkit-{name}:" not in rule] == []


@pytest.mark.parametrize(("least", "has_keypad"), [(-10, False), (0, True), (None, True)])
def test_a_number_that_may_be_negative_gets_a_keyboard_with_a_minus(least, has_keypad):
    drawn = macros("fields.html").control(Field("number", least=least), "points", "")
    assert ('inputmode="numeric"' in drawn) == has_keypad
