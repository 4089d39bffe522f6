"""The buttons that fill a form of house rules with one of a ruleset's presets."""

from warroom.engine.fields import describe
from warroom.lab.study import presets
from warroom.rulesets import ruleset_called


def preset_inputs(ruleset_key: str, prefix: str) -> dict[str, dict[str, object]]:
    """Gives each preset's inputs, by its title. Each also resets whatever another preset would have changed."""
    offered = presets(ruleset_key)
    changed_by_any = {name for changes in offered.values() for name in changes}
    fields = describe(ruleset_called(ruleset_key).settings).parts
    usual = {field.name: field.default for field in fields if field.name in changed_by_any}
    return {
        title: {prefix + name: value for name, value in (usual | changes).items()} for title, changes in offered.items()
    }
