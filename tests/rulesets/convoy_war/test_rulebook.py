import pytest
from msgspec.structs import replace

from warroom.engine.fields import describe
from warroom.rulesets.convoy_war.rulebook import rulebook
from warroom.rulesets.convoy_war.settings import HouseRules


def texts(rules):
    return {rule.id: rule.text for chapter in rulebook(rules).chapters for rule in chapter.rules}


def test_every_rule_is_there_and_the_authors_are_credited():
    assert list(texts(HouseRules())) == [f"CW-{n}" for n in range(1, 20)] + ["CO-1", "CO-2", "CO-3", "CO-5"]
    assert "Richmond Warmancers" in rulebook(HouseRules()).credit


def test_rulings_are_marked():
    unmarked = {rule for rule, text in texts(HouseRules()).items() if "◆" not in text}
    assert unmarked == {"CW-5", "CW-8", "CW-13", "CW-15", "CW-16", "CW-19"}


@pytest.mark.parametrize("field", describe(HouseRules).parts, ids=lambda field: field.name)
def test_each_house_rule_shows_in_the_rule_that_it_names(field):
    other = (2, 4) if field.kind == "list" else field.default + (1 if field.default < field.most else -1)
    assert texts(replace(HouseRules(), **{field.name: other}))[field.rule] != texts(HouseRules())[field.rule]
