"""The stored shape of every event: its tag, and the names and keys inside it.

After adding an event or a field, run: PYTHONPATH=.venv/examples .venv/bin/python -m tests.every_ruleset.event_shapes
"""

import json
import sys
from pathlib import Path

from msgspec import inspect

import warroom.history.correcting  # noqa: F401 (it declares events)
from warroom.engine.events import event_types
from warroom.engine.state import Player
from warroom.rulesets import installed

FILE = Path(__file__).parent / "event_shapes.json"


def declared_events():
    """Lists those of Warroom and its rulesets, less the base classes that have no tag of their own."""
    packages = ("warroom.", *(ruleset.package for ruleset in installed().values()))
    ours = (event for event in dict.fromkeys(event_types()) if event.__module__.startswith(packages))
    return [event for event in ours if not is_only_a_base(event)]


def is_only_a_base(event):
    return event.__struct_config__.tag == event.__name__ and event.__subclasses__()


def shape_of(event):
    """Lists the path of each field and of each key that it may hold. A field that must be there ends in "!"."""
    listed_apart = () if event is Player else (Player,)
    return sorted(set(_paths(inspect.type_info(event), "", listed_apart)))


def _paths(info, path, passed_over):
    if isinstance(info, inspect.Metadata):
        yield from _paths(info.type, path, passed_over)
    elif isinstance(info, inspect.LiteralType):
        yield from (f"{path}={value}" for value in info.values)
    elif isinstance(info, inspect.StructType) and info.cls not in passed_over:
        if path and info.tag is not None:
            yield f"{path}={info.tag}"
        for field in info.fields:
            inner = f"{path}.{field.encode_name}".lstrip(".")
            yield f"{inner}!" if field.required else inner
            yield from _paths(field.type, inner, (*passed_over, info.cls))
    else:
        for part in _parts(info):
            yield from _paths(part, path, passed_over)


def _parts(info):
    """Gives the types inside a union, a tuple or another collection."""
    if hasattr(info, "item_type"):
        return [info.item_type]
    return getattr(info, "types", getattr(info, "item_types", []))


def shapes():
    by_tag = {event.__struct_config__.tag: shape_of(event) for event in declared_events()}
    # Nearly every event names a player, so a player's fields are listed once.
    return by_tag | {"(a player)": shape_of(Player)}


def breaks(stored, declared):
    """Lists the changes from those shapes to these, after which a stored event could not be read."""
    found = []
    for tag, paths in stored.items():
        if tag not in declared:
            found.append(f"{tag} has gone")
            continue
        names = {path.rstrip("!") for path in paths}
        names_now = {path.rstrip("!") for path in declared[tag]}
        found += [f"{tag} has lost {name}" for name in sorted(names - names_now)]
        for path in sorted(set(declared[tag]) - set(paths)):
            is_inside_something_new = "." in path and path.rpartition(".")[0] not in names
            if path.endswith("!") and not is_inside_something_new:
                found.append(f"{tag} needs a default for {path.rstrip('!')}")
    return found


def stored_shapes():
    return json.loads(FILE.read_text("utf-8")) if FILE.exists() else {}


if __name__ == "__main__":
    if problems := breaks(stored_shapes(), shapes()):
        sys.exit("Stored campaigns would lose events:\n" + "\n".join(problems))
    rows = (f" {json.dumps(tag)}: {json.dumps(paths)}" for tag, paths in sorted(shapes().items()))
    FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
