import pytest
from django.core.cache import cache
from hypothesis import settings

from warroom.storage import health

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _unthrottled():
    """Every test comes from one address."""
    cache.clear()


@pytest.fixture(autouse=True)
def _no_troubles():
    """What one test's node finds wrong with its storage is not the next one's."""
    yield
    for trouble in health.troubles():
        health.clear(trouble.title)
