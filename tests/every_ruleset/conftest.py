"""Every installed ruleset goes through these tests, played by its own bot. None gets an exception."""

import pytest

from warroom.rulesets import installed


@pytest.fixture(params=sorted(installed()))
def ruleset(request):
    return installed()[request.param]
