"""Short ways to declare a house rule."""

from msgspec import Meta

from warroom.engine.fields import about


def number(group: str, title: str, rule: str, least: int, most: int, help: str | None = None) -> Meta:
    return about(title, help, rule=rule, group=group, ge=least, le=most)


def option(group: str, title: str, rule: str, *options: str, help: str | None = None) -> Meta:
    return about(title, help, rule=rule, group=group, options=options)
