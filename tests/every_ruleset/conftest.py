"""Every installed ruleset goes through these tests, played by its own bot. None gets an exception."""

import pytest

from warroom.rulesets import installed


# A ruleset's tests stay in one process, so that its bot campaigns are played once.
@pytest.fixture(params=[pytest.param(key, marks=pytest.mark.xdist_group(key)) for key in sorted(installed())])
def ruleset(request):
    return installed()[request.param]
