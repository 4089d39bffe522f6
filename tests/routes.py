"""Every address in the URL table."""

from django.urls import URLResolver, get_resolver


def routes(patterns=None, above=""):
    """Each route in full, with its view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = above + str(each.pattern).removeprefix("^")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route, each.callback
