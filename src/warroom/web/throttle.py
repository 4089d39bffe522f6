"""Limits on how often one address may try something. Each node keeps its own counts."""

from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from warroom.engine.refusal import Refusal

MINUTES = 10


class TooOften(Refusal):
    pass


class Limit(NamedTuple):
    """Each leaves room for a whole club behind one address."""

    what: str
    most: int

    def is_exceeded_with(self, request: HttpRequest, within: str = "") -> bool:
        """Counts this try."""
        key = f"{self.what.replace(' ', '-')}:{_address(request)}:{within}"
        if cache.add(key, 1, MINUTES * 60):
            return False
        try:
            return cache.incr(key) > self.most
        except ValueError:
            # It expired just now.
            return False

    def check(self, request: HttpRequest, within: str = "") -> None:
        if self.is_exceeded_with(request, within):
            raise TooOften(f"There have been too many {self.what} from your network. Try again in {MINUTES} minutes.")


WRONG_LINKS = Limit("wrong links", 100)
JOINS = Limit("tries to join", 150)
DEMOS = Limit("demos", 40)


def _address(request: HttpRequest) -> str:
    """A proxy adds the address that it saw at the end; whatever comes before is the sender's own word."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "") if settings.IS_BEHIND_PROXY else ""
    return "".join(forwarded.rpartition(",")[2].split())[:45] or str(request.META.get("REMOTE_ADDR"))
