import pytest
from django.core.cache import cache
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _unthrottled():
    """Every test comes from one address."""
    cache.clear()
