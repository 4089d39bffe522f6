"""Limits on how often one address may try something. Each node keeps its own counts."""

from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from warroom.engine.refusal import Refusal

MINUTES = 10
_LONGEST_IP_ADDRESS = 45


class TooOften(Refusal):
    """An address has passed a limit."""


class Limit(NamedTuple):
    """How many tries of one kind an address gets in `MINUTES`. It allows for a whole club behind one address."""

    what: str
    most: int

    def is_exceeded_with(self, request: HttpRequest, within: str = "") -> bool:
        """Counts this try, and says whether it is one too many. Each value of `within` has its own count."""
        key = f"{self.what.replace(' ', '-')}:{_sender_address(request)}:{within}"
        if cache.add(key, 1, MINUTES * 60):
            return False
        try:
            return cache.incr(key) > self.most
        except ValueError:
            # The count expired between the two calls.
            return False

    def check(self, request: HttpRequest, within: str = "") -> None:
        """Counts this try, and refuses it if it is one too many."""
        if self.is_exceeded_with(request, within):
            raise TooOften(f"There have been too many {self.what} from your network. Try again in {MINUTES} minutes.")


WRONG_LINKS = Limit("wrong links", 100)
JOINS = Limit("tries to join", 150)
DEMOS = Limit("demos", 40)


def _sender_address(request: HttpRequest) -> str:
    if settings.IS_BEHIND_PROXY:
        # The proxy adds the address that it saw at the end. The sender could have made up any before it.
        last_forwarded: str = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")[-1]
        # A cache key may have no spaces.
        if address := "".join(last_forwarded.split()):
            return address[:_LONGEST_IP_ADDRESS]
    return str(request.META.get("REMOTE_ADDR"))
