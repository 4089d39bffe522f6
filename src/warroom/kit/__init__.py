"""Parts that rulesets share."""
