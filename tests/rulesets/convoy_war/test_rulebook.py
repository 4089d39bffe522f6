from warroom.formats.rulebooks import rulebook_of
from warroom.rulesets.convoy_war import RULESET
from warroom.rulesets.convoy_war.rules.settings import HouseRules


def texts(rules):
    return {rule.id: rule.text for chapter in rulebook_of(RULESET, rules).chapters for rule in chapter.rules}


def test_every_rule_is_there_and_the_authors_are_credited():
    assert list(texts(HouseRules())) == [f"CW-{n}" for n in range(1, 22)] + [f"CO-{n}" for n in range(1, 8)]
    assert "Richmond Warmancers" in rulebook_of(RULESET, HouseRules()).credit


def test_rulings_are_marked():
    unmarked = {rule for rule, text in texts(HouseRules()).items() if "◆" not in text}
    assert unmarked == {"CW-5", "CW-8", "CW-13", "CW-15", "CW-16", "CW-19"}
